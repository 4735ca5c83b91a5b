from validoku._command import main

main()
