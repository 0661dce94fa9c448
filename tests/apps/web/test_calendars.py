from datetime import date

from icalendar import Calendar


def events(cli, team):
    cli.text("publish", "site")
    name = f"fixtures-{cli.data('team', 'show', team)['id']}.ics"
    assert any(
        name in page.read_text("utf-8") for page in (cli.folder / "site").glob("team-*.html")
    )
    found = Calendar.from_ical((cli.folder / "site" / name).read_bytes()).walk("VEVENT")
    return [(str(one["uid"]), one.decoded("dtstart"), str(one["summary"])) for one in found]


def test_an_event_follows_its_fixture(cli):
    name = "Ö; B, END:VEVENT"
    cli.text("adjust", "B", f"name={name}", "--why", "a test")
    cli.text("schedule", "--start", "2001-10-07")
    [(uid, day, summary)] = events(cli, "A")
    assert day == date(2001, 10, 7) and name in summary
    cli.text("match", "forfeit", "A", name, "--now", "2001-10-09T12:00")
    assert events(cli, "A") == [(uid, date(2001, 10, 9), f"{summary}, forfeit by A")]
