# The everyday commands. CMake does the building.
# One more than the cores, since the tests of windows spend much of their time waiting.
JOBS ?= $(shell expr $$(nproc) + 1)

.PHONY: all demo test lint fuzz format docs bench package clean

all:
	@scripts/install-packages build
	@cmake -S . -B build -G Ninja --log-level=NOTICE
	@cmake --build build

demo: all
	@scripts/demo

test:
	@scripts/install-packages build test
	@cmake -S . -B build/sanitize -G Ninja --log-level=NOTICE -DTRIGON_TESTS=ON
	@cmake --build build/sanitize
	@ctest --test-dir build/sanitize --output-on-failure --parallel $(JOBS)

lint:
	@scripts/install-packages build test lint
	@cmake -S . -B build/sanitize -G Ninja --log-level=NOTICE -DTRIGON_TESTS=ON
	@cmake --build build/sanitize
	@scripts/lint build/sanitize

FUZZ ?= $$(build/fuzz/bin/fuzz)
FUZZ_SECONDS ?= 90
fuzz:
	@scripts/install-packages build test fuzz
	@cmake -S . -B build/fuzz -G Ninja --log-level=NOTICE -DTRIGON_TESTS=ON \
	    -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
	    "-DCMAKE_C_FLAGS=-fsanitize=fuzzer-no-link -w -D__SANITIZE_ADDRESS__"
	@cmake --build build/fuzz --target fuzz
	@for name in $(FUZZ); do \
	    build/fuzz/bin/fuzz $$name build/fuzz/corpus/$$name -max_total_time=$(FUZZ_SECONDS) \
	        -timeout=30 -artifact_prefix=build/fuzz/$$name- || exit; \
	done

format:
	@git ls-files -z '*.c' '*.h' | xargs -0 clang-format -i

docs: all
	build/bin/trigon reference lua >docs/lua.md
	build/bin/trigon reference fields >docs/fields.md

bench: all
	@scripts/install-packages test
	@cmake --build build --target bench

package: all
	@cmake --build build --target package

clean:
	rm -rf build
