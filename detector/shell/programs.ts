const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** After a pipe these only select from or reshape the output. Anywhere else they look at files. */
export const FILTERS = names(`ack ag awk bat cat column cut egrep fgrep findstr fold grep head jq less more nl paste rev
  rg sed sort strings tac tail tee tr uniq wc yq Out-String Select-Object Select-String`);

export const LOOKS = names(`[ [[ base64 basename cmp comm command date df diff dir dirname du echo env fd file find free
  getent hash hexdump hostname id journalctl ldd locate ls lscpu lsof man md5sum netstat nm nproc objdump od pgrep pidof printenv
  printf ps pwd readelf readlink realpath seq sha1sum sha256sum shasum ss stat test tree type uname uptime where
  whereis which whoami xxd zcat zgrep Get-ChildItem Get-Command Get-Content Get-Location Test-Path Write-Host`);

/** They steer the shell, and do no work of their own. */
export const STEERING = names(': . break cd continue exit export false popd pushd read return set source true unset');

export const WAITS = names('pg_isready sleep wait wait-for-it wait-on watch Start-Sleep');

export const CHANGES =
  names(`apply_patch chgrp chmod chown cp createdb dd dos2unix dropdb gunzip gzip install kill killall
  ln mkdir mount mv patch pkill rm rmdir rsync scp ssh-keygen tar touch truncate unzip useradd wget zip Add-Content
  Copy-Item Move-Item New-Item Out-File Remove-Item Set-Content Stop-Process`);

export const BUILDS = names(`autoreconf c++ cc clang clang++ cmake configure esbuild g++ gcc gfortran javac meson ninja
  rollup rustc tsup webpack`);

/** Programs, and verbs of other programs, that run tests. */
export const TESTERS = names('ava ctest jest mocha nextest phpunit pytest rspec spec t tox unittest verify vitest');

/** Programs and verbs that judge code without running it. */
export const ANALYSERS = names(`biome check clippy eslint flake8 golangci-lint lint mypy pylint pyright rubocop ruff
  shellcheck type-check typecheck vet`);

export const SHELLS = names('bash dash sh zsh');

export const INTERPRETERS = names('bun deno node perl php python ruby tsx');

/** Programs whose first operand says what they do. */
export const WITH_VERBS =
  names(`apk apt apt-get brew bun bundle cargo composer conda deno dnf docker docker-compose dotnet
  gem gh git go gradle gradlew helm just kubectl make mamba micromamba mix mvn mvnw npm nvm pip pipx pnpm podman poetry
  rake rustup service swift systemctl terraform uv yarn yum`);

export const LOOKING_VERBS =
  names(`blame cat-file check-ignore describe diff doc env explain freeze grep help images info
  inspect list log logs ls ls-files ls-tree merge-base outdated ps reflog rev-list rev-parse search shortlog show
  status tree version view why`);

export const CHANGING_VERBS =
  names(`add am apply assemble bisect branch build checkout cherry-pick ci clean clone commit compile
  config create delete disable down download enable fetch fix fmt format generate get i init install kill link merge
  migrate mod mv package prune pull push rebase rebuild reload remote remove reset restart restore revert rm seed set
  setup start stash stop switch sync tag uninstall up update upgrade use worktree`);
