from spanwise.cli.main import main

main()
