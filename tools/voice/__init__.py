"""The parts of tools/build_voice.py and tools/check_voice.py."""
