/** What any program needs to start, to find the user's keyring and to get through a proxy. */
export const SYSTEM_VARIABLES: readonly string[] = [
  ...['PATH', 'HOME', 'USER', 'LOGNAME', 'LANG', 'LC_ALL', 'TMPDIR'],
  ...['XDG_CONFIG_HOME', 'XDG_RUNTIME_DIR', 'DBUS_SESSION_BUS_ADDRESS'],
  ...['SYSTEMROOT', 'COMSPEC', 'PATHEXT', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA', 'TEMP', 'TMP'],
  ...['HTTPS_PROXY', 'HTTP_PROXY', 'ALL_PROXY', 'NO_PROXY', 'https_proxy', 'http_proxy', 'all_proxy', 'no_proxy'],
  ...['SSL_CERT_FILE', 'SSL_CERT_DIR', 'NODE_EXTRA_CA_CERTS'],
];

export const CLAUDE_VARIABLES: readonly string[] = [
  ...['CLAUDE_CONFIG_DIR', 'CLAUDE_CODE_OAUTH_TOKEN', 'CLAUDE_CODE_GIT_BASH_PATH'],
  ...['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'ANTHROPIC_BASE_URL', 'ANTHROPIC_CUSTOM_HEADERS'],
  'ANTHROPIC_DEFAULT_HAIKU_MODEL',
];

/** By the switch that sends Claude Code to that cloud. Without it, the cloud's keys are none of its business. */
export const CLAUDE_CLOUD_VARIABLES: Readonly<Record<string, readonly string[]>> = {
  CLAUDE_CODE_USE_BEDROCK: [
    ...['AWS_REGION', 'AWS_PROFILE', 'AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY', 'AWS_SESSION_TOKEN'],
    ...['AWS_BEARER_TOKEN_BEDROCK', 'ANTHROPIC_BEDROCK_BASE_URL'],
  ],
  CLAUDE_CODE_USE_VERTEX: [
    ...['CLOUD_ML_REGION', 'GOOGLE_APPLICATION_CREDENTIALS'],
    ...['ANTHROPIC_VERTEX_PROJECT_ID', 'ANTHROPIC_VERTEX_BASE_URL'],
  ],
  CLAUDE_CODE_USE_FOUNDRY: ['ANTHROPIC_FOUNDRY_API_KEY', 'ANTHROPIC_FOUNDRY_RESOURCE', 'ANTHROPIC_FOUNDRY_BASE_URL'],
};

export const CODEX_VARIABLES: readonly string[] = [
  'CODEX_HOME',
  'CODEX_API_KEY',
  'CODEX_CA_CERTIFICATE',
  'OPENAI_API_KEY',
  'OPENAI_BASE_URL',
];

/** Codex strips its services' environment down to a list. A reviewer started from there needs these to sign in. */
export const SIGN_IN_VARIABLES: readonly string[] = [
  ...SYSTEM_VARIABLES,
  ...CLAUDE_VARIABLES,
  ...Object.entries(CLAUDE_CLOUD_VARIABLES).flat(2),
  ...CODEX_VARIABLES,
];
