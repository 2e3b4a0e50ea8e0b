"""Looking for words in the bytes of a data folder."""


def files_holding(words, folder):
    """The names of the files that hold these words, in any letter case."""
    forms = {form.encode().lower() for form in (words, words.lower(), words.upper())}
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if any(f in path.read_bytes().lower() for f in forms)]
