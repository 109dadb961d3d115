/** Every setting that comes from the environment. One that is empty counts as unset. */
export interface Config {
  /** CLICKHOUSE_URL: the user's server. Without it, the embedded engine runs. */
  clickhouseUrl: string | undefined;
  /** CLICKHOUSE_CLUSTER */
  clickhouseCluster: string | undefined;
  /** NEARBOARD_ENGINE=wheel: run the Python wheel even where npm has a library. */
  forceWheel: boolean;
  /** NEARBOARD_DATA */
  dataFolder: string | undefined;
  /** NEARBOARD_ROOT: the installed package's folder, which `bin/` sets. */
  packageRoot: string | undefined;
  /** PORT */
  port: string | undefined;
  /** NEARBOARD_PUBLIC_URL */
  publicUrl: string | undefined;
  /** NEARBOARD_PASSWORD */
  password: string | undefined;
  /** NEARBOARD_TOKEN */
  token: string | undefined;
  /** NEARBOARD_OIDC_ISSUER */
  oidcIssuer: string | undefined;
  /** NEARBOARD_OIDC_CLIENT_ID */
  oidcClientId: string | undefined;
  /** NEARBOARD_OIDC_CLIENT_SECRET */
  oidcClientSecret: string | undefined;
  /** NEARBOARD_ADMINS: email addresses. */
  admins: string[];
  /** NEARBOARD_PEOPLE: the email addresses and domains of the others who may sign in. */
  people: string[];
  /** NEARBOARD_PROXIES: IP addresses or CIDR ranges. */
  proxies: string[];
  /** NEARBOARD_BASEMAP: a style's address, or "offline". */
  basemap: string | undefined;
  /** NEARBOARD_PRIVATE_PHOTOS: private IP addresses or CIDR ranges, with commas, from which photos may be fetched too. */
  privatePhotoAddresses: string[];
  /** NEARBOARD_GEOCODER: "census" or "nominatim". */
  geocoder: string | undefined;
  /** NEARBOARD_GEOCODER_URL */
  geocoderUrl: string | undefined;
  /** NEARBOARD_GEOCODER_RATE: requests per second to a Nominatim server. */
  geocoderRate: string | undefined;
  /** NEARBOARD_OVERTURE_URL: the STAC catalogue. */
  overtureUrl: string | undefined;
  /** NEARBOARD_LOG: "on" or "off". */
  isLogging: boolean | undefined;
}

const setting = (name: string): string | undefined => process.env[name] || undefined;
const list = (name: string): string[] => setting(name)?.match(/[^\s,;]+/g) ?? [];

/** Read at each call, since `bin/`, the benchmark and tests set variables after modules have loaded. */
export function readConfig(): Config {
  const log = setting("NEARBOARD_LOG");
  return {
    clickhouseUrl: setting("CLICKHOUSE_URL"),
    clickhouseCluster: setting("CLICKHOUSE_CLUSTER"),
    forceWheel: setting("NEARBOARD_ENGINE") === "wheel",
    dataFolder: setting("NEARBOARD_DATA"),
    packageRoot: setting("NEARBOARD_ROOT"),
    port: setting("PORT"),
    publicUrl: setting("NEARBOARD_PUBLIC_URL"),
    password: setting("NEARBOARD_PASSWORD"),
    token: setting("NEARBOARD_TOKEN"),
    oidcIssuer: setting("NEARBOARD_OIDC_ISSUER"),
    oidcClientId: setting("NEARBOARD_OIDC_CLIENT_ID"),
    oidcClientSecret: setting("NEARBOARD_OIDC_CLIENT_SECRET"),
    admins: list("NEARBOARD_ADMINS"),
    people: list("NEARBOARD_PEOPLE"),
    proxies: list("NEARBOARD_PROXIES"),
    basemap: setting("NEARBOARD_BASEMAP"),
    privatePhotoAddresses: list("NEARBOARD_PRIVATE_PHOTOS"),
    geocoder: setting("NEARBOARD_GEOCODER"),
    geocoderUrl: setting("NEARBOARD_GEOCODER_URL"),
    geocoderRate: setting("NEARBOARD_GEOCODER_RATE"),
    overtureUrl: setting("NEARBOARD_OVERTURE_URL"),
    isLogging: log === undefined ? undefined : log === "on",
  };
}

/** The environment for a child process: ours, with additions. */
export function childEnvironment(additions: Record<string, string> = {}): NodeJS.ProcessEnv {
  return { ...process.env, ...additions };
}

/** Next has no option for this, and reads the variable as it loads. */
export function disableNextTelemetry(): void {
  process.env.NEXT_TELEMETRY_DISABLED = "1";
}
