from gate_tui.cli.main import main

main()
