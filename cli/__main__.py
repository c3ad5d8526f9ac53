from tilesight.cli.main import main

main()
