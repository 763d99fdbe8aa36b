from genesys_journal_cli.main import main

main()
