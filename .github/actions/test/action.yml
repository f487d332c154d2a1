name: Test
description: Sets up Python, uv and what Qt needs, and runs every test

runs:
  using: composite
  steps:
    - name: Install Qt's libraries
      if: runner.os == 'Linux'
      shell: bash
      run: |
        as_root() { if ((EUID)); then sudo "$@"; else "$@"; fi; }
        as_root apt-get update
        as_root apt-get install --yes --no-install-recommends fonts-dejavu-core libdbus-1-3 libegl1 \
          libfontconfig1 libgl1 libglib2.0-0 libsm6 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 \
          libxcb-shape0 libxkbcommon-x11-0
    - uses: actions/setup-python@v6
      with:
        python-version: "3.11"
    - shell: bash
      run: |
        python -m pip install uv
        echo UV_PYTHON_DOWNLOADS=never >>"$GITHUB_ENV"
    - shell: bash
      run: uv run --locked pytest -n auto
