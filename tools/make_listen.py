"""For authors: make lessons/listen.mp3 from the transcript in lessons/listen.md.

    uv run tools/make_listen.py

uv installs the speech tools named below in an environment of their own. ffmpeg must be on PATH.
"""

# /// script
# requires-python = ">=3.11"
# dependencies = ["piper-tts==1.8.0", "huggingface-hub>=2.9"]
# ///

import hashlib
import subprocess
from collections.abc import Iterator
from pathlib import Path

PAGE = Path(__file__).parents[1] / "lessons" / "listen.md"
AUDIO = PAGE.with_suffix(".mp3")
VOICE = "en/en_GB/cori/high/en_GB-cori-high.onnx"
AFTER_SENTENCE, AFTER_PARAGRAPH, AT_HEADING = 0.3, 0.4, 0.7  # seconds of silence, which add up


def paragraphs() -> list[str]:
    """What stands under the Transcript heading. A subheading is a pause, and is not spoken."""
    page = PAGE.read_text(encoding="utf-8")
    transcript = page.partition("\n## Transcript\n")[2].partition("\n## ")[0]
    return [" ".join(part.split()) for part in transcript.strip().split("\n\n")]


def fingerprint() -> str:
    """It goes in the file's tags, so that a test can tell when the transcript has moved on."""
    return hashlib.sha256("\n".join(paragraphs()).encode()).hexdigest()


def speak() -> tuple[bytes, int]:
    """16-bit mono samples, and their rate."""
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    files = [hf_hub_download("rhasspy/piper-voices", name) for name in (VOICE, f"{VOICE}.json")]
    voice = PiperVoice.load(*files)
    rate = voice.config.sample_rate

    def silence(seconds: float) -> bytes:
        return bytes(2 * round(seconds * rate))

    def sounds(paragraph: str) -> Iterator[bytes]:
        if paragraph.startswith("#"):
            yield silence(AT_HEADING)
            return
        for sentence in voice.synthesize(paragraph):
            yield sentence.audio_int16_bytes + silence(AFTER_SENTENCE)
        yield silence(AFTER_PARAGRAPH)

    return b"".join(sound for paragraph in paragraphs() for sound in sounds(paragraph)), rate


def main() -> None:
    samples, rate = speak()
    source = ["-f", "s16le", "-ar", str(rate), "-ac", "1", "-i", "-"]
    title, comment = "title=Loop Lab (synthetic voice)", f"comment=transcript {fingerprint()}"
    target = ["-af", "volume=0.8", "-b:a", "40k", "-metadata", title, "-metadata", comment]
    subprocess.run(
        ["ffmpeg", "-v", "error", "-y", *source, *target, AUDIO], input=samples, check=True
    )
    print(f"{AUDIO.name}: {len(samples) / 2 / rate:.0f} seconds, {AUDIO.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
