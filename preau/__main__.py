from preau.command import main

main()
