"""What Commish shows and asks for, as data that any face can render: no terminal, no markup."""
