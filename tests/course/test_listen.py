from looplab.course.workspace import course_files
from tools.make_listen import fingerprint


def test_students_get_a_small_recording_of_the_transcript_as_it_stands():
    audio = course_files()["lessons/listen.mp3"]
    assert len(audio) < 2_000_000
    assert fingerprint().encode() in audio, "run `uv run tools/make_listen.py`"
