# docs/development.md describes these targets.
RUST := pkg-config/with-toolchain
TOOLS := pkg-config/with-python pkg-config
PEERS := pkg-config/with-python peers
# The views only run in a browser, and are tested there.
NATIVE := --workspace --exclude bondline-www
# A forced BLAS kernel would slow the peers.
BEST_BLAS := env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE
NODE_TEST := node --test --test-reporter=spec

.PHONY: run dist test test-tools smoke packaging lint format models peers bench

run:
	$(RUST) cargo bundle --site
	$(RUST) cargo bundle serve $(PORT)

dist:
	$(RUST) cargo bundle

test: test-tools dist
	$(RUST) cargo test $(NATIVE)
	$(RUST) cargo bundle next
	$(NODE_TEST) --test-concurrency=2 tests/browser/*.test.js

test-tools:
	pkg-config/install-test-tools

smoke: test-tools dist
	$(NODE_TEST) tests/smoke/*.test.js

packaging: test-tools dist
	$(RUST) $(TOOLS) $(NODE_TEST) tests/packaging/*.test.js

lint: test-tools
	$(RUST) cargo fmt --all --check
	npm run --silent lint
	$(TOOLS) ruff check
	$(TOOLS) ruff format --check
	$(TOOLS) mypy --ignore-missing-imports --disallow-untyped-defs peers
	$(RUST) cargo clippy $(NATIVE) --all-targets -- -D warnings
	$(RUST) cargo web-clippy -- -D warnings
	RUSTDOCFLAGS=-Dwarnings $(RUST) cargo doc --no-deps --lib

format: test-tools
	$(RUST) cargo fmt --all
	npx prettier --log-level warn --write .
	$(TOOLS) ruff format

models:
	$(RUST) cargo run --release --example models -- "$${BONDLINE_DATA:?must name the folder that holds the tables of tests}" $(ONLY)
	$(if $(ONLY),,$(RUST) cargo run --release --example paper -- "$$BONDLINE_DATA")

peers:
	$(RUST) cargo build --release --package bondline-bench
	$(PEERS) python -m peers.compare
	$(PEERS) python -m peers.sections

bench: test-tools dist
	$(RUST) cargo build --release --package bondline --package bondline-bench
	$(RUST) cargo bundle bench
	$(BEST_BLAS) $(PEERS) python -m peers.speed
	node bench/front-end/run.js
