import io

import pytest
from reportlab.pdfgen.canvas import Canvas


@pytest.fixture(scope="session")
def draw():
    """Make a PDF. A page is a list of (x, y, text) and of functions that take the canvas."""

    def make(*pages, **options):
        file = io.BytesIO()
        canvas = Canvas(file, **options)
        for page in pages:
            for item in page:
                canvas.saveState()
                canvas.setFont("Helvetica", 10)
                item(canvas) if callable(item) else canvas.drawString(*item)
                canvas.restoreState()
            canvas.showPage()
        canvas.save()
        return file.getvalue()

    return make
