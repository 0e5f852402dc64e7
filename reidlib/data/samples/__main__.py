"""Rewrite the sample files."""

from reidlib.data.samples import FOLDER, GENERATORS

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, generate in GENERATORS.items():
        for file_name, data in generate().files(name).items():
            (FOLDER / file_name).write_bytes(data)
            print(FOLDER / file_name)
