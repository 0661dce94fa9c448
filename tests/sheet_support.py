"""Helpers for the tests of spreadsheets."""

from openpyxl import Workbook

from commish.formats.sheets import DatedSheetOptions
from commish.matches.past_results import ImportResults
from commish.tasks.sheets import read_results

ROSTER = """Thursday roster;;;;;;;;;;;;
Team name;Oak Owls;;Race;Humans;;Coach:;Ann;;;;;
;;;;;;;;;;;;
No.;Player name;Position;MA;ST;AG;AV;Skills;COMP;TD;CAS;SPP;Value
1;Åsa;Human Blitzer;7;3;3;8;Block, Guard;;2;;6;90 000
2;Pim;Thrower;6;3;3;8;Pass, Sure Hands;2;;;2;70.000
"""
ROSTER += "".join(f"{n};L{n};Lineman;6;3;3;8;-;;;;0;50,000 gp\n" for n in range(3, 12))
ROSTER += """12;;;;;;;;;;;0;0
;;;;;;;;;;;;
;Re-rolls;3;x;50 000;;;;;;;;
;Fan factor;6;;;;;;Apothecary;yes;;;
;Treasury;40 000;;;;;;;;;;
;Total;;;;;;;;;;8;610 000
"""


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def read(league, path, text=None, **options):
    if text is not None:
        path = path / "results.csv"
        path.write_text(text, "utf-8")
    with league.view() as view:
        return read_results(view, path, DatedSheetOptions(**options))


def load(league, folder, text, **options):
    return league.do(ImportResults(read(league, folder, text, **options).found))
