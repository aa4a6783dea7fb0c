import subprocess

from tests.conftest import require


def pages(pdf):
    """The text of each page of an A4 PDF whose fonts are all embedded."""
    require("pdftotext")

    def poppler(*command):
        return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()

    assert "(A4)" in poppler("pdfinfo", "-")
    assert all(line.split()[-5] == "yes" for line in poppler("pdffonts", "-").splitlines()[2:])
    return poppler("pdftotext", "-raw", "-", "-").split("\f")[:-1]
