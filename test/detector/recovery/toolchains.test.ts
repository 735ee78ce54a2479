import { expect, test } from 'vitest';
import { edit, fails, inWords, meetingsIn, ok } from './story.ts';

const remediesOf = (story) =>
  meetingsIn(story).flatMap(({ recovery }) =>
    recovery?.isSure && !recovery.isRoutine ? inWords(recovery.remedy) : [],
  );

test.each(
  Object.entries({
    'Bundler as a launcher': [
      [
        fails(
          'rake test',
          'rake aborted!\nGem::LoadError: You have already activated rake 13.0, but your Gemfile requires rake 13.2',
        ),
        ok('bundle exec rake test', '5 runs, 0 failures'),
      ],
      'Run it through `bundle exec`.',
    ],
    "Ruby's load path": [
      [
        fails(
          'bundle exec ruby test/a_test.rb',
          "test/a_test.rb:1:in `require': cannot load such file -- test_helper (LoadError)",
        ),
        ok('bundle exec ruby -Itest -Ilib test/a_test.rb', '5 runs, 0 failures'),
      ],
      'Use `bundle exec ruby -Itest -Ilib` in place of `bundle exec ruby`.',
    ],
    'a test database': [
      [
        fails(
          'bundle exec rake test',
          "ActiveRecord::StatementInvalid: Could not find table 'jobs'\n3 runs, 0 assertions, 0 failures, 3 errors",
        ),
        ok('RAILS_ENV=test bundle exec rake db:migrate'),
        ok('bundle exec rake test', '3 runs, 0 failures'),
      ],
      'First run `RAILS_ENV=test bundle exec rake db:migrate`, then retry.',
    ],
    'a version manager': [
      [
        fails('bundle install', 'Your Ruby version is 2.6.10, but your Gemfile specified 3.3'),
        ok('eval "$(mise activate bash)" && bundle install', 'Bundle complete'),
      ],
      'First run `eval "$(mise activate bash)"`, then retry.',
    ],
    'shims on the path': [
      [
        fails('bundle exec rake', "Could not find 'bundler' (2.5.3) required by your Gemfile.lock"),
        ok('export PATH="$HOME/.rbenv/shims:$PATH" && bundle exec rake', '0 failures'),
      ],
      'Set `PATH=$HOME/.rbenv/shims:$PATH`.',
    ],
    'a file to source': [
      [
        fails('cargo test', 'zsh: command not found: cargo'),
        ok('source ~/.cargo/env && cargo test', 'test result: ok.'),
      ],
      'First run `source ~/.cargo/env`, then retry.',
    ],
    'a separator': [
      [
        fails(
          'cargo test a::one b::two',
          "error: unexpected argument 'b::two' found\n\nUsage: cargo test [OPTIONS] [TESTNAME]",
        ),
        ok('cargo test -- a::one b::two', 'test result: ok.'),
      ],
      'Add `--`.',
    ],
    'a crate with no library': [
      [
        fails('cargo test --lib cart', 'error: no library targets found in package `shop`'),
        ok('cargo test --bin shop cart', 'test result: ok.'),
      ],
      'Add `--bin shop`.',
    ],
    "a package's full name": [
      [
        fails('cargo test -p core', 'error: package ID specification `core` did not match any packages'),
        ok('cargo test -p shop-core', 'test result: ok.'),
      ],
      'Put `shop-` before the name that was refused.',
    ],
    'a front end that is built in': [
      [
        fails(
          'cargo build',
          "error: #[derive(RustEmbed)] folder '/home/dev/shop/ui/dist' does not exist. cwd: '/home/dev/shop'\nerror[E0599]: no function named `get`\nerror: could not compile `shop` due to 2 previous errors",
        ),
        ok('cd ui && npm install && npm run build'),
        ok('cargo build', 'Finished'),
      ],
      'First run `npm install` in `ui`, and run `npm run build` in `ui`, then retry.',
    ],
    'a variable that is emptied': [
      [
        fails('./target/debug/shop run', 'Error: Claude Code cannot be launched inside another Claude Code session.'),
        ok('CLAUDECODE= ./target/debug/shop run', 'done'),
      ],
      'Set `CLAUDECODE=`.',
    ],
    'a wrapper that is missing': [
      [fails('timeout 10 cargo test', 'zsh: command not found: timeout'), ok('cargo test', 'test result: ok.')],
      'Run it without `timeout`.',
    ],
    'a generated project, seen through a search': [
      [
        ok(
          'xcodebuild -scheme A build 2>&1 | grep -E "error:|BUILD"',
          "Sources/App.swift:3:5: error: cannot find 'NewView' in scope\n** BUILD FAILED **",
        ),
        ok('xcodegen generate && xcodebuild -scheme A build 2>&1 | grep -E "error:|BUILD"', '** BUILD SUCCEEDED **'),
      ],
      'First run `xcodegen generate`, then retry.',
    ],
    "an option's value": [
      [
        fails(
          'xcodebuild test -scheme ATests',
          'xcodebuild: error: The project named "A" does not contain a scheme named "ATests".',
        ),
        ok('xcodebuild -list'),
        ok('xcodebuild test -scheme A', '** TEST SUCCEEDED **'),
      ],
      'Drop `ATests` and use `A`.',
    ],
    'another build tool': [
      [
        fails('swift build', 'error: Could not find Package.swift in this directory or any of its parent directories.'),
        ok('xcodebuild -scheme A build | tail -3', '** BUILD SUCCEEDED **'),
      ],
      'Use `xcodebuild` in place of `swift build`.',
    ],
    "BSD's sed": [
      [
        fails("sed -i 's/a/b/' src/a.rs", 'sed: 1: "src/a.rs": unterminated substitute pattern'),
        ok("sed -i '' 's/a/b/' src/a.rs"),
      ],
      "Change `-i` to `-i ''`.",
    ],
    "BSD's grep": [
      [
        fails("grep -P 'a\\d' src/a.rs", 'grep: invalid option -- P\nusage: grep', 2),
        ok("grep -E 'a[0-9]' src/a.rs", 'a1'),
      ],
      'Leave out `-P`.',
    ],
    'a pattern that zsh expands': [
      [
        fails('grep -r foo --include=*.rs .', '(eval):1: no matches found: --include=*.rs'),
        ok("grep -r foo --include='*.rs' .", 'a1'),
      ],
      'Quote the arguments that this shell would expand.',
    ],
    'one field of a list': [
      [
        fails('gh pr view 3 --json merged,state', 'Unknown JSON field: "merged"\nAvailable fields:'),
        ok('gh pr view 3 --json mergedAt,state', '{}'),
      ],
      'Drop `merged` and use `mergedAt`.',
    ],
    'a port in use': [
      [
        fails('bin/server', 'Address already in use - bind(2) for 0.0.0.0:3000 (Errno::EADDRINUSE)'),
        ok('lsof -ti :3000 | xargs kill'),
        ok('bin/server &', ''),
      ],
      'First run `lsof -ti :3000 | xargs kill`, then retry.',
    ],
    'another launcher with its options': [
      [
        fails('python -m pytest', 'No module named pytest'),
        ok('uv run --extra dev pytest 2>&1 | tail -3', '3 passed in 1s'),
      ],
      'Use `uv run --extra dev pytest` in place of `python -m pytest`.',
    ],
  }),
)('learns %s', (_, [story, remedy]) => {
  expect(remediesOf(story)).toEqual([remedy]);
});

test.each(
  Object.entries({
    'formatting new code': [
      edit('a.rs'),
      fails('cargo fmt --check', 'Diff in /home/dev/shop/a.rs:3:\n-a\n+b'),
      ok('cargo fmt'),
      ok('cargo fmt --check'),
    ],
    "a linter's own fixer": [
      edit('a.rs'),
      fails(
        'cargo clippy -- -D warnings',
        'error: this `if` can be collapsed\n --> a.rs:3:1\nerror: could not compile `x` due to 1 previous error',
      ),
      ok('cargo clippy --fix --allow-dirty'),
      ok('cargo clippy -- -D warnings'),
    ],
    'a laxer linter': [
      fails(
        'cargo clippy --all-targets -- -D warnings',
        'error: this `if` can be collapsed\n --> a.rs:3:1\nerror: could not compile `x` due to 1 previous error',
      ),
      ok('cargo clippy'),
    ],
    'fewer tests': [
      fails(
        'cargo test',
        'test a::b ... FAILED\nerror: test failed, to rerun pass `--lib`\ntest result: FAILED. 3 passed; 1 failed',
      ),
      ok('cargo test --lib cart', 'test result: ok.'),
    ],
    'an option beside an edit': [
      fails('cargo test a', 'Error: config is not valid\ntest result: FAILED. 3 passed; 1 failed'),
      edit('a.rs'),
      ok('cargo test a -- --nocapture', 'test result: ok.'),
    ],
    'a lesser build after an edit': [
      fails(
        'cargo build',
        'error: unused variable is not allowed here\nerror: could not compile `x` due to 1 previous error',
      ),
      edit('a.rs'),
      ok('cargo check'),
    ],
    'a restart after an edit': [
      fails('curl -sf localhost:3000/a', 'curl: (22) The requested URL returned error: 500'),
      edit('a.rb'),
      ok('pkill puma; bin/server &'),
      ok('curl -s localhost:3000/a', 'ok'),
    ],
    'another request': [
      fails('curl -sf localhost:3000/a', 'curl: (22) The requested URL returned error: 404'),
      ok('curl -i -X POST localhost:3000/b', 'ok'),
    ],
    'another query': [
      fails('sqlite3 a.db "select nam from t"', 'Error: no such column: nam'),
      ok('sqlite3 -header a.db "select name from t"', 'x'),
    ],
    'another test file': [
      fails(
        'bundle exec rake test',
        "Error:\nNoMethodError: undefined method 'x' for nil\n3 runs, 0 failures, 1 errors",
      ),
      ok('bundle exec ruby -Itest test/b_test.rb', '0 failures'),
    ],

    'other arguments, long after': [
      fails('gh pr diff 7 -- a.ts', 'accepts at most 1 arg(s), received 2'),
      ...Array(7).fill(ok('cat a.ts', 'x')),
      ok('gh pr diff 7 --name-only', 'a.ts'),
    ],
    'an option after a failure without a word': [fails('go test ./it', ''), ok('go test -c ./it')],
  }),
)('learns nothing from %s', (_, story) => {
  expect(remediesOf(story)).toEqual([]);
});
