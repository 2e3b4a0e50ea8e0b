"""Sending a page's form as a browser would, so that a test names no field of its own."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.buttons, self.form, self.button = [], None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.form = (given.get("action"), {})
        elif tag == "input" and self.form and given.get("type") == "hidden":
            self.form[1][given["name"]] = given.get("value", "")
        elif tag == "button" and self.form:
            self.button = {given["name"]: given.get("value", "")} if "name" in given else {}

    def handle_data(self, data):
        if self.button is not None and data.strip():
            self.buttons.append((data.strip(), self.form[0], self.form[1] | self.button))
            self.button = None


def form_of(page, label):
    """The address and the fields that the first button with this label sends."""
    forms = _Forms()
    forms.feed(page.text)
    return next((url, fields) for text, url, fields in forms.buttons if text.startswith(label))


def press(client, page, label, **typed):
    url, fields = form_of(page, label)
    return client.post(url, data=fields | typed, follow_redirects=True)
