# docs/development.md describes these targets.
RUST := pkg-config/with-toolchain

.PHONY: run dist test test-tools lint format models bench

run:
	$(RUST) cargo bundle --site
	$(RUST) cargo bundle serve $(PORT)

dist:
	$(RUST) cargo bundle

test: test-tools dist
	$(RUST) cargo test --workspace
	node --test --test-concurrency=2 --test-reporter=spec tests/browser/*.test.js

test-tools:
	pkg-config/install-test-tools

lint: test-tools
	$(RUST) cargo fmt --all --check
	$(RUST) cargo clippy --workspace --all-targets -- -D warnings
	$(RUST) cargo web-clippy -- -D warnings
	npm run --silent lint

format: test-tools
	$(RUST) cargo fmt --all
	npx prettier --log-level warn --write .
