from commish.cli import main

main()
