import { expect, test } from 'vitest';
import { edit, fails, inWords, meetingsIn, ok } from './story.ts';

const remediesIn = (story) =>
  meetingsIn(story).flatMap(({ recovery }) => (recovery?.remedy.changes.length ? inWords(recovery.remedy) : []));

const NO_CATALOGUE = 'loading the shop\nError: the catalogue could not be opened';
const BAD_SUBJECT = 'commit-msg: the subject must name its type';

test.for(
  Object.entries({
    'a complaint behind a pipe': [
      [
        ok('bin/report 2>&1 | tail -5', 'reading orders\nthe catalogue could not be opened\nstopped'),
        ok('make catalogue'),
        ok('bin/report 2>&1 | tail -5', 'reading orders\n12 rows'),
      ],
      'First run `make catalogue`, then retry.',
    ],
    'a version manager around the command': [
      [fails('bats test/cart.bats', 'zsh: command not found: bats'), ok('mise exec -- bats test/cart.bats')],
      'Run it through `mise exec --`.',
    ],
    'a fork that takes the same words': [
      [fails('terraform validate', 'zsh: command not found: terraform'), ok('tofu validate')],
      'Use `tofu` in place of `terraform`.',
    ],
    'a target under another name': [
      [fails('make check', "make: *** No rule to make target 'check'.  Stop."), ok('make verify')],
      'Use `make verify` in place of `make check`.',
    ],
    'an option with its file': [
      [fails('bin/report', NO_CATALOGUE), ok('bin/report --config conf/dev.toml')],
      'Add `--config conf/dev.toml`.',
    ],
    'a name that needs its prefix': [
      [
        fails('cargo test -p cart', 'error: package ID specification `cart` did not match any packages'),
        ok('cargo test -p shop-cart'),
      ],
      'Put `shop-` before the name that was refused.',
    ],
    'a type in the commit message': [
      [fails('git commit -m "Round the tax"', BAD_SUBJECT), ok('git commit -m "fix(cart): round the tax"')],
      'Start the message with a conventional type, as in `fix(<scope>):`.',
    ],
    'a ticket in the commit message': [
      [
        fails('git commit -m "Round the tax"', 'commit-msg: the subject must start with a ticket'),
        ok('git commit -m "SHOP-41 Round the tax"'),
      ],
      'Start the message with its ticket, as in `SHOP-<number>`.',
    ],
    "BSD sed's empty suffix": [
      [
        fails("sed -i 's/a/b/' src/cart.ts", 'sed: 1: "src/cart.ts": unterminated substitute pattern'),
        ok("sed -i '' 's/a/b/' src/cart.ts"),
      ],
      "Change `-i` to `-i ''`.",
    ],
    'a pattern that zsh expanded, in a line that was reworded too': [
      [
        fails('grep -r tax --include=*.ts .', 'zsh: no matches found: --include=*.ts'),
        ok('grep -rn tax src "--include=*.ts"', 'src/cart.ts:1:tax'),
      ],
      'Quote the arguments that this shell would expand.',
    ],
    'the way that was kept, after a wrong turn': [
      [
        fails('pytest tests/cart.py', 'zsh: command not found: pytest'),
        fails('python3 -m pytest tests/cart.py', 'python3: No module named pytest'),
        ok('uv run pytest tests/cart.py', '3 passed'),
      ],
      'Use `uv run pytest` in place of `python3 -m pytest`.',
    ],
  }),
)('learns %s', ([, [story, words]]) => {
  expect(remediesIn(story)[0]).toBe(words);
});

test('a word that was swapped without the failure naming it has half a vote', () => {
  const story = [fails('git push origin cart', 'fatal: you may not write here'), ok('git push fork cart')];
  expect(meetingsIn(story).map(({ recovery }) => recovery?.isSure)).toEqual([false]);
});

test('a line is known with and without the name that it quotes', () => {
  const [{ causes }] = meetingsIn([fails('bin/report', "Error: the catalogue 'spring' could not be opened today")]);
  expect(causes.map(({ phrase }) => phrase)).toEqual([
    "Error: the catalogue 'spring' could not be opened today",
    'could not be opened today',
  ]);
});

test.for(
  Object.entries({
    'a run that ran no tests': [
      fails('python -m unittest tests.cart', "ModuleNotFoundError: No module named 'shop'"),
      ok('cd tests && python -m unittest', 'Ran 0 tests in 0.000s\n\nOK'),
    ],
    'an install without the package that was refused': [
      fails('pip install tax rates', "ERROR: No matching distribution found for 'rates'"),
      ok('pip install tax'),
    ],
    "an error in another program's log": [
      ok('gh run view 7 --log | tail', NO_CATALOGUE),
      ok('make catalogue'),
      ok('gh run view 7 --log | tail', 'all done'),
    ],
    'a new operand after an edit': [
      fails('bin/report', NO_CATALOGUE),
      edit('bin/report'),
      ok('bin/report data/spring.csv'),
    ],
  }),
)('learns nothing from %s', ([, story]) => {
  expect(remediesIn(story)).toEqual([]);
});
