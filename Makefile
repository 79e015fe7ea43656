PYTHON ?= python3
KERNEL = src/spanwise/kernel/c
TOOLS = $(firstword $(wildcard .venv/bin/python) $(PYTHON))
# Libraries are installed uncompiled. Without a cache, every process of the tests would compile them again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo emulate kernel sanitize test lint wheel-test

demo: .venv-demo/ready
	@.venv-demo/bin/spanwise analyze --format view --from file --only entities,times examples/email.txt
	@.venv-demo/bin/spanwise analyze --format view --text "我们下周去成都招聘。Helen flies there on Friday."

# Build the compiled kernel in the checkout. Run it again after a change to the C sources.
kernel:
	SPANWISE_REQUIRE_KERNEL=1 $(TOOLS) setup.py -q build_ext --inplace

test: .venv/ready kernel
	OMP_NUM_THREADS=1 .venv/bin/python -m pytest -q -n 2 --dist loadfile

# The kernel's tests, on a copy of the package that is built with AddressSanitizer and UBSan.
SANITIZERS = -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-wrapv
sanitize:
	rm -rf build/sanitized
	CFLAGS="-g $(SANITIZERS)" SPANWISE_REQUIRE_KERNEL=1 $(TOOLS) setup.py -q build --build-base build/sanitized --build-lib build/sanitized/lib
	LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $$($(CC) -print-file-name=libstdc++.so)" ASAN_OPTIONS=detect_leaks=0 \
		PYTHONMALLOC=malloc PYTHONPATH=build/sanitized/lib OMP_NUM_THREADS=1 $(TOOLS) -m pytest -q -s tests/kernel -k "not million"

# The paths that an x86 machine may lack, beside plain C: AVX-512 VNNI through SIMDe, and NEON under qemu.
COMPARE = -std=c11 -O3 -ffp-contract=off -fno-trapping-math -Wall -Wextra -Werror -Wno-psabi -I$(KERNEL) \
	tests/kernel/compare_paths.c $(KERNEL)/path_plain.c
emulate:
	mkdir -p build
	$(CC) $(COMPARE) -DOTHER=VNNI_PATH -DEMULATE_VNNI $(KERNEL)/path_vnni.c -lm -o build/vnni
	aarch64-linux-gnu-gcc $(COMPARE) -DOTHER=NEON_PATH $(KERNEL)/path_neon.c -static -o build/neon
	build/vnni > build/vnni.sum
	qemu-aarch64 build/neon > build/neon.sum
	cmp build/vnni.sum build/neon.sum

lint: .venv/ready
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/lint-imports
	.venv/bin/mypy

# The built wheel, from another folder, in an environment with no extras.
wheel-test: .venv/ready
	rm -rf build/lib* dist .venv-wheel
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
