# Sound needs ALSA's headers on Linux, and version 14.2 or later of macOS.
HAS_SOUND := case $$(uname) in (Linux) pkg-config --exists alsa ;; \
	(Darwin) sw_vers -productVersion | awk -F. '{ exit !($$1 * 100 + $$2 >= 1402) }' ;; esac
# Gamepads need libudev's headers on Linux.
HAS_GAMEPAD := [ $$(uname) != Linux ] || pkg-config --exists libudev
FEATURES := $(shell { $(HAS_SOUND); } 2>/dev/null && echo --features sound; \
	{ $(HAS_GAMEPAD); } 2>/dev/null && echo --features gamepad)
TESTED := $(FEATURES) --features browser
FUZZ_SECONDS ?= 180
THINK ?= 10
AIMS ?= attack dig sprint versus league-attack league-versus coach
GAMES ?= $(wildcard ../shared/games/* ../shared/replays/*.ttrm.gz)
FAMILIES := $(filter-out replays/released/,$(wildcard replays/*/))

.PHONY: play build build-tests test web dist lint lint-web lint-targets bless goldens install bench measure measure-web bots marks music tune mutants fuzz pictures

play:
	cargo run --locked --profile play $(FEATURES)

build:
	cargo build --locked --release $(FEATURES)

# All the tests are built at once, to use every core.
build-tests:
	cargo test --locked $(TESTED) --no-run

# The golden games run first, because their failure says where a broken engine went wrong.
test: build-tests
	cargo test --locked $(TESTED) --test golden --quiet
	cargo test --locked $(TESTED)
	web/test

web:
	web/build target/web

dist:
	packaging/dist

# libFuzzer is only needed for linking, so its build is turned off by naming a file for it.
lint:
	cargo fmt --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo clippy --locked --all-targets $(TESTED) --features tools,tuning -- -D warnings
	cargo clippy --locked --all-targets --no-default-features -- -D warnings
	CUSTOM_LIBFUZZER_PATH=unused/libunused.a \
		cargo clippy --locked --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
	cargo check --locked
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps $(FEATURES)

lint-web:
	web/lint

# Nothing is linked, so this needs only each target's standard library; see docs/contributing/testing.md.
lint-targets:
	for features in "" "--features sound,gamepad"; do \
		cargo clippy --locked --all-targets $$features --target x86_64-pc-windows-msvc -- -D warnings && \
		CC_aarch64_apple_darwin=true AR_aarch64_apple_darwin=true \
		cargo clippy --locked --all-targets $$features --target aarch64-apple-darwin -- -D warnings || exit 1; \
	done

# replays/released is left out on purpose.
bless:
	cargo run --quiet --locked $(TESTED) -- verify --bless replays/*.script $(FAMILIES)
	INSTA_UPDATE=always cargo test --locked $(TESTED) --lib --test golden --test library
	@git status --short replays tests 2>/dev/null || true

goldens:
	cargo run --locked --profile play --features tools --example goldens

install:
	cargo install --locked --path . $(FEATURES) $(INSTALL_FLAGS)

bench:
	cargo bench --locked --no-default-features --bench speed

measure: build
	python3 benches/measure.py target/release/blocktape
	python3 benches/menus.py target/release/blocktape

# BROWSER_PATH names the browser, and GAME may name a game to review.
measure-web: build web
	BLOCKTAPE=$(CURDIR)/target/release/blocktape node web/tests/measure.mjs $(GAME)

# RIVAL is the command of a bot to set beside ours, over the Tetris Bot Protocol. It gets THINK
# milliseconds for each move.
bots: build
	python3 benches/solver.py target/release/blocktape
	for game in "--mode practice --pieces 375" "--garbage 100 --pieces 1000" "--mode sprint"; do \
		target/release/blocktape duel builtin "$(or $(RIVAL),builtin:20)" --think $(THINK) $$game || exit 1; \
	done

marks:
	cargo run --locked --profile play --features tools --example marks -- "$(RIVAL)" $(GAMES)

music:
	cargo run --locked --profile play --features tools --example music

# Each stage is rounds, effort and learning rate. Versus starts from the built-in network for attack,
# each league network from its modern one, and the coach's from league versus.
# A higher rate makes the league networks worse.
tune:
	cargo build --locked --release --no-default-features --features tuning --example tune
	for aim in $(AIMS); do \
		case $$aim in \
			versus) set -- "400 3 0.004" ;; \
			league-attack) set -- "300 3 0.002" ;; \
			league-versus) set -- "300 3 0.0012" "400 5 0.0007" ;; \
			coach) set -- "400 3 0.0012" ;; \
			*) set -- "200 2 0.005" "600 3 0.004" "500 5 0.002" ;; \
		esac; \
		rm -f target/$$aim.bin; \
		for stage; do target/release/examples/tune $$aim target/$$aim.bin $$stage || exit 1; done; \
		cp target/$$aim.bin src/search/bot/weights/; \
	done

# cargo-mutants exits 2 for survivors and 3 for hangs; the share caught is what counts.
# Each part has its files and tests in .cargo/mutants. MUTANTS_FLAGS may pick a `--shard`.
mutants: MUTANTS_PARTS ?= engine readers link
mutants:
	for part in $(MUTANTS_PARTS); do \
		mkdir -p target/mutants/$$part; \
		INSTA_UPDATE=no CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=0 \
			cargo mutants --config .cargo/mutants/$$part.toml --output target/mutants/$$part $(MUTANTS_FLAGS); \
		case $$? in 0|2|3) ;; *) exit 1 ;; esac; \
	done
	@status=0; for part in $(MUTANTS_PARTS); do \
		out=target/mutants/$$part/mutants.out; \
		awk -v part=$$part '{ viable++; caught += FILENAME !~ /missed/ } END { \
			printf "%s: %d of %d viable mutants caught\n", part, caught, viable; exit !(caught >= (part == "readers" ? 0.7 : 0.95) * viable) }' \
			$$out/caught.txt $$out/timeout.txt $$out/missed.txt || status=1; \
	done; exit $$status

fuzz: build
	fuzz/run target/release/blocktape $(FUZZ_SECONDS)

pictures: build
	target/release/blocktape bot - --mode ultra --seed 3 --pieces 42 --pace 2.5 | \
		target/release/blocktape export - docs/modern.gif --look modern --scale 2 --force
	target/release/blocktape duel level:8 level:7 --games 2 --seed 3 --out target/duel --force
	target/release/blocktape export target/duel/game-1.replay docs/match.gif --look modern --start 10s --end 25s --scale 2 --force
	target/release/blocktape duel level:5 level:5 --rules league --games 2 --seed 1 --out target/board --force
	target/release/blocktape export target/board/game-1.replay docs/board.png --board --piece 36 --scale 2 --force
	target/release/blocktape export replays/classic-long-game.replay docs/classic.png --at 1350 --scale 2 --force
	target/release/blocktape bot - --mode marathon --seed 2 --pieces 24 --pace 2 | \
		target/release/blocktape export - docs/theme.png --look modern --theme greens --effects off --scale 2 --force
	cp tests/snapshots/screens/lesson.snap.png docs/lesson.png
