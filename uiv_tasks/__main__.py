from uiv_tasks.cli import main

main()
