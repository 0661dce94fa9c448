"""What a Quirk is, and how a Star gains and loses one."""
