from blokus_fast.cli import main

if __name__ == "__main__":
    main(prog_name="blokus-fast")
