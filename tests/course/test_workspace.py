import pytest

from looplab.course import workspace


@pytest.fixture
def course(monkeypatch):
    files = {"labs/a.ipynb": b"one", "labs/b.ipynb": b"one"}
    monkeypatch.setattr(workspace, "course_files", lambda: files)
    return files


def test_an_update_reaches_untouched_files_and_never_edited_ones(course, tmp_path):
    workspace.lay_out(tmp_path)
    (tmp_path / "labs/a.ipynb").write_bytes(b"mine")
    assert workspace.lay_out(tmp_path) == []
    course.update(dict.fromkeys(course, b"two"))
    assert workspace.lay_out(tmp_path) == ["labs/a.ipynb"]
    assert [(tmp_path / name).read_bytes() for name in course] == [b"mine", b"two"]


def test_without_a_manifest_every_file_is_the_students(course, tmp_path):
    workspace.lay_out(tmp_path)
    (tmp_path / workspace.MANIFEST).write_bytes(b"{broken")
    (tmp_path / "labs/a.ipynb").write_bytes(b"mine")
    (tmp_path / "labs/b.ipynb").unlink()
    workspace.lay_out(tmp_path)
    assert [(tmp_path / name).read_bytes() for name in course] == [b"mine", b"one"]
