"""Pictures of a workbook's printed pages, by way of LibreOffice."""

import os
import signal
import subprocess
import tempfile
from pathlib import Path

from tests.support.needs import needs

needs_pictures = needs("soffice", "pdftoppm", "pdftotext")
TIME_OUT = 120


def run_program(*command):
    # soffice is a script that starts the real program, so a time-out must end the whole group.
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        try:
            output, errors = process.communicate(timeout=TIME_OUT)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode == 0, errors.decode()
    return output.decode()


def to_pdf(workbook, folder):
    """Print a workbook into `folder`. A private profile lets several run at once."""
    with tempfile.TemporaryDirectory() as profile:
        private = f"-env:UserInstallation={Path(profile).as_uri()}"
        run_program(
            "soffice", private, "--headless", "--convert-to", "pdf", "--outdir", folder, workbook
        )
    pdf = Path(folder) / f"{Path(workbook).stem}.pdf"
    assert pdf.exists(), f"LibreOffice could not open {workbook}"
    return pdf


def page_texts(pdf):
    """The text that each page shows."""
    return run_program("pdftotext", "-layout", pdf, "-").split("\f")[:-1]


def page_pictures(workbook, folder, dpi=100, most=10):
    """A PNG file in `folder` for each of the first `most` pages, in order."""
    pdf = to_pdf(workbook, folder)
    with tempfile.TemporaryDirectory(dir=folder) as pages:
        run_program("pdftoppm", "-png", "-r", str(dpi), "-l", str(most), pdf, Path(pages) / "page")
        return [
            page.replace(pdf.with_name(f"{pdf.stem}-{number}.png"))
            for number, page in enumerate(sorted(Path(pages).iterdir()), 1)
        ]
