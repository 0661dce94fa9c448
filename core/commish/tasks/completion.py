"""Completion in the shell."""

from typing import Literal

import click
from attrs import define
from click.shell_completion import get_completion_class

from commish.display.pages import Page
from commish.tasks.session import Session, Task


@define
class ShowCompletion(Task):
    """Print the script that has your shell complete commands and names at the Tab key.

    Put one of these in the file that your shell starts from:

      eval "$(commish completion bash)"
      eval "$(commish completion zsh)"
      commish completion fish | source
    """

    command = "completion"
    example = "bash"
    standalone = True

    shell: Literal["bash", "zsh", "fish"]

    def perform(self, session: Session) -> Page:
        writer = get_completion_class(self.shell)
        assert writer is not None
        script = writer(click.Command("commish"), {}, "commish", "_COMMISH_COMPLETE").source()
        return Page({"script": script}, [script])
