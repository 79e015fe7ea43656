PYTHON ?= python3

.PHONY: demo kernel test lint wheel-test

demo: .venv-demo/ready
	@.venv-demo/bin/spanwise analyze --format view --from file --only entities,times examples/email.txt
	@.venv-demo/bin/spanwise analyze --format view --text "我们下周去成都招聘。Helen flies there on Friday."

# Build the compiled kernel in the checkout. Run it again after a change to the C sources.
kernel:
	SPANWISE_REQUIRE_KERNEL=1 $(firstword $(wildcard .venv/bin/python) $(PYTHON)) setup.py -q build_ext --inplace

test: .venv/ready kernel
	OMP_NUM_THREADS=1 .venv/bin/python -m pytest -q -n 2 --dist loadfile

lint: .venv/ready
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/lint-imports
	.venv/bin/mypy

# The built wheel, from another folder, in an environment with no extras.
wheel-test: .venv/ready
	rm -rf dist .venv-wheel
	.venv/bin/python -m build --wheel
	$(PYTHON) -m venv .venv-wheel
	.venv-wheel/bin/pip install -q dist/*.whl
	cd .venv-wheel && bin/python ../tests/installed_wheel.py

.venv-demo/ready: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/pip install -q -e .
	@touch $@

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install -q --no-compile -e ".[train,serve,ray,dev]"
	@touch $@
