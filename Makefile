# The front door; CMake does the work. See docs/building.md.

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
VENV ?= $(BUILD)/venv

# The package's tests and benchmark run in an environment of their own.
python = $(abspath $(VENV))/bin/python
with_python = -DVALIDOKU_PYTHON=ON "-DPython_EXECUTABLE=$(python)"

vite = VALIDOKU_BUILD="$(abspath $(BUILD))" node_modules/.bin/vite --config web/vite.config.js

# $(call build,OPTIONS). The inner make takes JOBS, and none of this make's flags.
define build
@MAKEFLAGS= cmake -S . -B "$(BUILD)" --log-level=WARNING -DVALIDOKU_TESTS=OFF -DVALIDOKU_BENCH=OFF \
	-DVALIDOKU_PYTHON=OFF $(1) $(CMAKE_FLAGS)
@MAKEFLAGS=--no-print-directory cmake --build "$(BUILD)" --parallel $(JOBS)
endef

.PHONY: all demo test install amalgamation windows wheel npm web serve test-web bench fuzz lint abi format clean help
.NOTPARALLEL:

all: ## build the program and the libraries in build/
	@scripts/need build
	$(call build)

demo: ## build, and check examples/boards.txt (installs missing packages)
	@scripts/need --install build forms
	$(call build)
	@scripts/demo "$(BUILD)/validoku"

test: ## test the library, the command and Python (installs missing packages)
	@scripts/need --install build forms test python
	@scripts/venv "$(VENV)" tests/python/requirements.txt
	$(call build,-DVALIDOKU_TESTS=ON $(with_python))
	@cd "$(BUILD)" && ctest --output-on-failure --no-tests=error --parallel $(JOBS)

install: all ## install under PREFIX, staged in DESTDIR if that is set
	@cmake --install "$(BUILD)" --prefix "$(PREFIX:~/%=$(HOME)/%)"

amalgamation: ## write the core and the solver as build/amalgamation/validoku.c and validoku.h
	@scripts/need cmake
	@cmake -D "OUTPUT=$(BUILD)/amalgamation" -P cmake/amalgamate.cmake

windows: ## cross-build build/windows/validoku.exe and the DLLs with MinGW
	@scripts/need cmake windows
	@MAKEFLAGS= cmake -S . -B "$(BUILD)/windows" --log-level=WARNING --no-warn-unused-cli \
		-DCMAKE_TOOLCHAIN_FILE=cmake/toolchains/windows.cmake $(CMAKE_FLAGS)
	@MAKEFLAGS=--no-print-directory cmake --build "$(BUILD)/windows" --parallel $(JOBS)

wheel: ## build a Python wheel that carries its libraries, in build/wheel/
	@scripts/need build forms python
	@scripts/venv "$(BUILD)/wheel-tools" scripts/wheel-requirements.txt
	@PATH="$(abspath $(BUILD))/wheel-tools/bin:$$PATH" MAKEFLAGS= scripts/wheel "$(BUILD)/wheel"

npm: ## build the JavaScript package, as build/validoku.tgz
	@scripts/need cmake wasm node
	@scripts/node-modules
	@MAKEFLAGS= cmake -S . -B "$(BUILD)/wasm" --log-level=WARNING --no-warn-unused-cli \
		-DCMAKE_TOOLCHAIN_FILE=cmake/toolchains/wasm.cmake $(CMAKE_FLAGS)
	@MAKEFLAGS=--no-print-directory cmake --build "$(BUILD)/wasm" --parallel $(JOBS)
	@scripts/npm-package "$(BUILD)"

web: npm ## build the web page, as a static site in build/web/
	@$(vite) build

serve: web ## show the web page on localhost
	@$(vite) preview

test-web: all web ## test the JavaScript package, and the page in Chromium and Firefox
	@scripts/need browser
	@VALIDOKU_BUILD="$(abspath $(BUILD))" node --test --test-reporter=spec tests/js/*.test.js

bench: $(if $(filter javascript,$(or $(ONLY),javascript)),npm) ## measure speed; ONLY="GROUP..." picks groups; solver and variants take PEER and FILES
	@scripts/need build forms bench python
	@scripts/venv "$(VENV)" tests/python/requirements.txt
	$(call build,-DVALIDOKU_BENCH=ON $(with_python))
	@"$(python)" bench/run.py --build "$(BUILD)" $(ONLY) $(if $(PEER),--peer "$(PEER)") $(if $(FILES),--files $(FILES))

fuzz: ## fuzz each parser for SECONDS (600); ONLY="FORM..." picks forms
	@scripts/need build forms fuzz
	@JOBS=$(JOBS) scripts/fuzz "$(BUILD)/fuzz" $(or $(SECONDS),600) $(ONLY)

lint: ## run the linters on all code
	@scripts/need build forms test lint arm64 windows python wasm node
	@scripts/node-modules
	@scripts/venv "$(VENV)" tests/python/requirements.txt .ci/requirements.txt
	@PATH="$(abspath $(VENV))/bin:$$PATH" JOBS=$(JOBS) scripts/lint "$(BUILD)/lint"

abi: ## describe the shared library's interface anew, in abi/
	@scripts/need build abi
	@JOBS=$(JOBS) scripts/abi "$(BUILD)/abi" update

format: ## format the code in place
	@scripts/need lint node
	@scripts/node-modules
	@scripts/lint --format

clean: ## remove build/
	rm -rf "$(BUILD)"

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-13s %s\n", $$1, $$2 }' Makefile
