from xlregress.cli.main import main

main()
