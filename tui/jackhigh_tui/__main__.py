from jackhigh_tui.cli import main

main()
