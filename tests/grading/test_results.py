from looplab.grading import results


def test_pages_get_distinct_names_that_an_ascii_locale_can_write(monkeypatch):
    monkeypatch.setattr(results.sys, "getfilesystemencoding", lambda: "ascii")
    names = results.page_names(["李", "王", "Zoë", "Zo"]).values()
    assert len(set(names)) == 4 and all(name.isascii() for name in names)
