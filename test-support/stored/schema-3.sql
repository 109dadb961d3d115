-- Synthetic data as schema 3 stored it.
CREATE TABLE billboard_cells
(
    `version` UInt64,
    `edit` UInt32,
    `resolution` UInt8,
    `cell` UInt64 CODEC(Delta(8), LZ4),
    `x` Float32,
    `y` Float32,
    `z` Float32,
    `radius_m` Float32
)
ENGINE = MergeTree
PARTITION BY version
ORDER BY (resolution, cell)
SETTINGS index_granularity = 1024, min_compress_block_size = 8192, old_parts_lifetime = 5, cleanup_delay_period = 5, max_cleanup_delay_period = 10, cleanup_delay_period_random_add = 1, fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1;

INSERT INTO billboard_cells (`version`, `edit`, `resolution`, `cell`, `x`, `y`, `z`, `radius_m`) FORMAT JSONCompactEachRow
[14900567655637, 0, 3, 590526873277038591, 4441287, 375732, 4546987, 0.5123185]
[14900567655637, 0, 3, 590529347178201087, 4200915, 172560, 4780081, 0.46688774]
[14900567655637, 2227510394, 3, 590529347178201087, 4200792, 172687, 4780184, 0.3342959]
[14900567655637, 0, 4, 595030421364801535, 4441287, 375732, 4546987, 0.5123185]
[14900567655637, 0, 4, 595032912445833215, 4200915, 172560, 4780081, 0.46688774]
[14900567655637, 2227510394, 4, 595032912445833215, 4200792, 172687, 4780184, 0.3342959]
[14900567655637, 0, 5, 599534014549721087, 4441287, 375732, 4546987, 0.5123185]
[14900567655637, 0, 5, 599536505630752767, 4200915, 172560, 4780081, 0.46688774]
[14900567655637, 2227510394, 5, 599536505630752767, 4200792, 172687, 4780184, 0.3342959]
[14900567655637, 0, 6, 604037612298043391, 4441287, 375732, 4546987, 0.5123185]
[14900567655637, 0, 6, 604040104855470079, 4200915, 172560, 4780081, 0.46688774]
[14900567655637, 2227510394, 6, 604040104855470079, 4200792, 172687, 4780184, 0.3342959]
[14900567655637, 0, 7, 608541211824750591, 4441287, 375732, 4546987, 0.5123185]
[14900567655637, 0, 7, 608543704398954495, 4200915, 172560, 4780081, 0.46688774]
[14900567655637, 2227510394, 7, 608543704398954495, 4200792, 172687, 4780184, 0.3342959]
[14900567655637, 0, 8, 613044811439538175, 4441287, 375732, 4546987, 0.5123185]
[14900567655637, 2227510394, 8, 613047304011644927, 4200792, 172687, 4780184, 0.3342959]
[14900567655637, 0, 8, 613047304015839231, 4200915, 172560, 4780081, 0.46688774]
[14900567655637, 0, 9, 617548411066122239, 4441287, 375732, 4546987, 0.5123185]
[14900567655637, 0, 9, 617550903642685439, 4200915, 172560, 4780081, 0.46688774]
[14900567655637, 2227510394, 9, 617550903642685439, 4200792, 172687, 4780184, 0.3342959]
[14900567655637, 0, 10, 622052010693263359, 4441287, 375732, 4546987, 0.5123185]
[14900567655637, 0, 10, 622054503269892095, 4200915, 172560, 4780081, 0.46688774]
[14900567655637, 2227510394, 10, 622054503269990399, 4200792, 172687, 4780184, 0.3342959];

CREATE TABLE billboards
(
    `version` UInt64,
    `key` UInt32,
    `id` String,
    `name` String,
    `market` LowCardinality(String),
    `extra` Map(LowCardinality(String), String) CODEC(ZSTD(1)),
    `lat` Float64 CODEC(Delta(8), ZSTD(1)),
    `lon` Float64 CODEC(Delta(8), ZSTD(1)),
    `x` Float64 MATERIALIZED round((((6378137 / sqrt(1 - (0.0066943799901413165 * pow(sin(radians(lat)), 2)))) * cos(radians(lat))) * cos(radians(lon))) * 16384) / 16384 CODEC(NONE),
    `y` Float64 MATERIALIZED round((((6378137 / sqrt(1 - (0.0066943799901413165 * pow(sin(radians(lat)), 2)))) * cos(radians(lat))) * sin(radians(lon))) * 16384) / 16384 CODEC(NONE),
    `z` Float64 MATERIALIZED round((((6378137 / sqrt(1 - (0.0066943799901413165 * pow(sin(radians(lat)), 2)))) * (1 - 0.0066943799901413165)) * sin(radians(lat))) * 16384) / 16384 CODEC(NONE),
    `h3_3` UInt64 MATERIALIZED geoToH3(lat, lon, 3),
    `h3_4` UInt64 MATERIALIZED geoToH3(lat, lon, 4),
    `h3_5` UInt64 MATERIALIZED geoToH3(lat, lon, 5),
    `h3_6` UInt64 MATERIALIZED geoToH3(lat, lon, 6),
    `h3_7` UInt64 MATERIALIZED geoToH3(lat, lon, 7),
    `h3_8` UInt64 MATERIALIZED geoToH3(lat, lon, 8),
    `h3_9` UInt64 MATERIALIZED geoToH3(lat, lon, 9),
    `h3_10` UInt64 MATERIALIZED geoToH3(lat, lon, 10),
    `reach` Nullable(Float64) CODEC(NONE),
    `cost` Nullable(Float64) CODEC(NONE),
    `format` LowCardinality(String),
    `vendor` LowCardinality(String),
    INDEX by_lat lat TYPE minmax GRANULARITY 1,
    INDEX by_lon lon TYPE minmax GRANULARITY 1
)
ENGINE = MergeTree
PARTITION BY (version, bitShiftRight(key, 31))
ORDER BY h3_10
SETTINGS index_granularity = 1024, min_compress_block_size = 8192, old_parts_lifetime = 5, cleanup_delay_period = 5, max_cleanup_delay_period = 10, cleanup_delay_period_random_add = 1, fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1;

INSERT INTO billboards (`version`, `key`, `id`, `name`, `market`, `extra`, `lat`, `lon`, `reach`, `cost`, `format`, `vendor`) FORMAT JSONCompactEachRow
[14900567655637, 2227510394, "added", "", "", {}, 48.858, 2.354, 900, 300, "", ""]
[14900567655637, 1, "far", "", "", {}, 45.764, 4.8357, 500, 90, "", ""]
[14900567655637, 0, "007", "", "", {"Status":"Live"}, 48.8566, 2.3522, 1000, 1250.5, "", ""];

CREATE TABLE catalogue
(
    `kind` Enum8('billboards' = 1, 'places' = 2),
    `name` String,
    `published_at` DateTime64(6) DEFAULT now64(6),
    `version` UInt64,
    `rows` UInt64,
    `rejected` UInt64,
    `reach_range` Array(Float64),
    `cost_range` Array(Float64),
    `synthetic` Bool,
    `currency` String,
    `source` String,
    `extra_columns` Array(String)
)
ENGINE = MergeTree
ORDER BY (kind, name, published_at)
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1, index_granularity = 8192;

INSERT INTO catalogue (`kind`, `name`, `published_at`, `version`, `rows`, `rejected`, `reach_range`, `cost_range`, `synthetic`, `currency`, `source`, `extra_columns`) FORMAT JSONCompactEachRow
["places", "kept", "2027-01-01T02:18:10.400684Z", 131118936591142, 2, 0, [], [], false, "", "file.csv", []]
["billboards", "kept", "2027-01-01T02:18:10.313825Z", 14900567655637, 2, 1, [500,1000], [90,1250.5], false, "EUR", "file.csv", ["Status"]];

CREATE TABLE contenders
(
    `version` UInt64,
    `key` UInt32,
    `id` String,
    `reach` Nullable(Float64) CODEC(NONE),
    `cost` Nullable(Float64) CODEC(NONE),
    `x` Float64 CODEC(NONE),
    `y` Float64 CODEC(NONE),
    `z` Float64 CODEC(NONE),
    `h3_3` UInt64,
    `h3_4` UInt64,
    `h3_5` UInt64,
    `h3_6` UInt64,
    `h3_7` UInt64,
    `h3_8` UInt64,
    `h3_9` UInt64,
    `h3_10` UInt64
)
ENGINE = MergeTree
PARTITION BY version
ORDER BY h3_10
SETTINGS old_parts_lifetime = 5, cleanup_delay_period = 5, max_cleanup_delay_period = 10, cleanup_delay_period_random_add = 1, fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1, index_granularity = 8192;

INSERT INTO contenders (`version`, `key`, `id`, `reach`, `cost`, `x`, `y`, `z`, `h3_3`, `h3_4`, `h3_5`, `h3_6`, `h3_7`, `h3_8`, `h3_9`, `h3_10`) FORMAT JSONCompactEachRow
[14900567655637, 1, "far", 500, 90, 4441286.539550781, 375732.19818115234, 4546987.032165527, 590526873277038591, 595030421364801535, 599534014549721087, 604037612298043391, 608541211824750591, 613044811439538175, 617548411066122239, 622052010693263359]
[14900567655637, 0, "007", 1000, 1250.5, 4200914.795654297, 172559.77630615234, 4780081.3419799805, 590529347178201087, 595032912445833215, 599536505630752767, 604040104855470079, 608543704398954495, 613047304015839231, 617550903642685439, 622054503269892095];

CREATE TABLE edits
(
    `version` UInt64,
    `revision` UInt32,
    `id` UInt32,
    `adds` Bool,
    `removes` Nullable(UInt32)
)
ENGINE = MergeTree
PARTITION BY version
ORDER BY revision
SETTINGS old_parts_lifetime = 5, cleanup_delay_period = 5, max_cleanup_delay_period = 10, cleanup_delay_period_random_add = 1, fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1, index_granularity = 8192;

INSERT INTO edits (`version`, `revision`, `id`, `adds`, `removes`) FORMAT JSONCompactEachRow
[14900567655637, 1, 2227510394, true, null];

CREATE TABLE leases
(
    `id` UInt64,
    `host` String,
    `pid` UInt32,
    `taken_at` DateTime DEFAULT now()
)
ENGINE = MergeTree
ORDER BY id
TTL taken_at + toIntervalDay(7)
SETTINGS index_granularity = 8192;

CREATE TABLE links
(
    `id` String,
    `created_at` DateTime64(6) DEFAULT now64(6),
    `revoked` Bool,
    `label` String,
    `view` String
)
ENGINE = MergeTree
ORDER BY id
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1, index_granularity = 8192;

INSERT INTO links (`id`, `created_at`, `revoked`, `label`, `view`) FORMAT JSONCompactEachRow
["0a0dceb5317e2bb5972d390b96b70646546cb7916dc61b38f2fe384797a863e1", "2027-01-01T02:18:11.027659Z", false, "For the café", "{\"units\":\"km\",\"shows\":{\"plan\":{\"id\":\"1eb86e04-b08d-4a3d-845f-6a7e5278f0bd\",\"revision\":1}}}"];

CREATE TABLE migrations
(
    `number` UInt16,
    `applied_at` DateTime DEFAULT now()
)
ENGINE = MergeTree
ORDER BY number
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, index_granularity = 8192;

INSERT INTO migrations (`number`, `applied_at`) FORMAT JSONCompactEachRow
[1, "2027-01-01T02:18:10Z"]
[2, "2027-01-01T02:18:10Z"]
[3, "2027-01-01T02:18:10Z"];

CREATE TABLE place_groups
(
    `version` UInt64,
    `edit` UInt32,
    `brand_key` String,
    `category_key` String,
    `brand` String,
    `category` String,
    `places` Int64
)
ENGINE = MergeTree
PARTITION BY version
ORDER BY (brand_key, category_key)
SETTINGS old_parts_lifetime = 5, cleanup_delay_period = 5, max_cleanup_delay_period = 10, cleanup_delay_period_random_add = 1, fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1, index_granularity = 8192;

INSERT INTO place_groups (`version`, `edit`, `brand_key`, `category_key`, `brand`, `category`, `places`) FORMAT JSONCompactEachRow
[131118936591142, 0, "cafe", "", "Café", "", 2];

CREATE TABLE places
(
    `version` UInt64,
    `key` UInt32,
    `id` String,
    `name` String,
    `market` LowCardinality(String),
    `extra` Map(LowCardinality(String), String) CODEC(ZSTD(1)),
    `lat` Float64 CODEC(Delta(8), ZSTD(1)),
    `lon` Float64 CODEC(Delta(8), ZSTD(1)),
    `x` Float64 MATERIALIZED round((((6378137 / sqrt(1 - (0.0066943799901413165 * pow(sin(radians(lat)), 2)))) * cos(radians(lat))) * cos(radians(lon))) * 16384) / 16384 CODEC(LZ4),
    `y` Float64 MATERIALIZED round((((6378137 / sqrt(1 - (0.0066943799901413165 * pow(sin(radians(lat)), 2)))) * cos(radians(lat))) * sin(radians(lon))) * 16384) / 16384 CODEC(LZ4),
    `z` Float64 MATERIALIZED round((((6378137 / sqrt(1 - (0.0066943799901413165 * pow(sin(radians(lat)), 2)))) * (1 - 0.0066943799901413165)) * sin(radians(lat))) * 16384) / 16384 CODEC(LZ4),
    `h3_3` UInt64 MATERIALIZED geoToH3(lat, lon, 3),
    `h3_4` UInt64 MATERIALIZED geoToH3(lat, lon, 4),
    `h3_5` UInt64 MATERIALIZED geoToH3(lat, lon, 5),
    `h3_6` UInt64 MATERIALIZED geoToH3(lat, lon, 6),
    `h3_7` UInt64 MATERIALIZED geoToH3(lat, lon, 7),
    `h3_8` UInt64 MATERIALIZED geoToH3(lat, lon, 8),
    `h3_9` UInt64 MATERIALIZED geoToH3(lat, lon, 9),
    `h3_10` UInt64 MATERIALIZED geoToH3(lat, lon, 10),
    `brand` LowCardinality(String),
    `brand_key` LowCardinality(String),
    `category` LowCardinality(String),
    `category_key` LowCardinality(String),
    INDEX by_lat lat TYPE minmax GRANULARITY 1,
    INDEX by_lon lon TYPE minmax GRANULARITY 1
)
ENGINE = MergeTree
PARTITION BY (version, bitShiftRight(key, 31))
ORDER BY (brand_key, category_key, h3_10)
SETTINGS index_granularity = 4096, min_compress_block_size = 16384, old_parts_lifetime = 5, cleanup_delay_period = 5, max_cleanup_delay_period = 10, cleanup_delay_period_random_add = 1, fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1;

INSERT INTO places (`version`, `key`, `id`, `name`, `market`, `extra`, `lat`, `lon`, `brand`, `brand_key`, `category`, `category_key`) FORMAT JSONCompactEachRow
[131118936591142, 0, "p1", "", "", {}, 48.857, 2.353, "Café", "cafe", "", ""]
[131118936591142, 1, "p2", "", "", {}, 43.2965, 5.3698, "Café", "cafe", "", ""];

CREATE TABLE plans
(
    `id` UUID,
    `revision` UInt32,
    `save` UUID,
    `saved_at` DateTime64(6) DEFAULT now64(6),
    `deleted` Bool,
    `name` String,
    `request` String,
    `figures` String,
    `plan` String CODEC(ZSTD(1))
)
ENGINE = MergeTree
ORDER BY (id, revision)
SETTINGS index_granularity = 1, min_bytes_for_wide_part = 0, fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1;

INSERT INTO plans (`id`, `revision`, `save`, `saved_at`, `deleted`, `name`, `request`, `figures`, `plan`) FORMAT JSONCompactEachRow
["1eb86e04-b08d-4a3d-845f-6a7e5278f0bd", 1, "9e7910f3-80e2-497c-9f9b-732e915f9c95", "2027-01-01T02:18:11.009137Z", false, "Spring", "{\"billboards\":[\"kept\"],\"places\":\"kept\",\"brands\":[],\"radiusM\":1000,\"filters\":[],\"exclusions\":[],\"reachWeight\":0.5,\"costWeight\":0.5,\"budget\":500,\"weeks\":4,\"goal\":\"coverage\",\"pins\":[],\"bans\":[],\"prices\":[]}", "{\"currency\":\"EUR\",\"method\":\"highs\",\"idlePins\":[],\"cost\":300,\"impressions\":3600,\"places\":2,\"placesCovered\":1,\"bound\":1,\"gap\":0,\"curve\":[{\"budget\":0,\"covered\":0},{\"budget\":300,\"covered\":1}],\"synthetic\":false,\"snapshot\":[\"14900567655637.1\",\"131118936591142.0\"],\"billboardCount\":1,\"uncoveredCount\":1}", "{\"currency\":\"EUR\",\"method\":\"highs\",\"idlePins\":[],\"cost\":300,\"impressions\":3600,\"places\":2,\"placesCovered\":1,\"bound\":1,\"gap\":0,\"curve\":[{\"budget\":0,\"covered\":0},{\"budget\":300,\"covered\":1}],\"synthetic\":false,\"snapshot\":[\"14900567655637.1\",\"131118936591142.0\"],\"billboards\":[{\"dataset\":\"kept\",\"key\":2227510394,\"id\":\"added\",\"name\":\"\",\"format\":\"\",\"vendor\":\"\",\"market\":\"\",\"lat\":48.858,\"lon\":2.354,\"reach\":900,\"cost\":300,\"extra\":{},\"distanceM\":133.23529052977165,\"nearestPlaceId\":\"p1\",\"nearestPlaceName\":\"Café\",\"nearestPlaceAt\":{\"lat\":48.857,\"lon\":2.353},\"score\":60.617246,\"price\":300,\"isPinned\":false,\"serves\":1}],\"uncovered\":[{\"key\":1,\"id\":\"p2\",\"name\":\"Café\",\"lat\":43.2965,\"lon\":5.3698,\"cause\":\"no-inventory\",\"coverRadiusM\":null}]}"];

CREATE TABLE rejects
(
    `version` UInt64,
    `line` UInt32,
    `reason` String,
    `cells` Array(String)
)
ENGINE = MergeTree
PARTITION BY version
ORDER BY line
SETTINGS old_parts_lifetime = 5, cleanup_delay_period = 5, max_cleanup_delay_period = 10, cleanup_delay_period_random_add = 1, fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1, index_granularity = 8192;

INSERT INTO rejects (`version`, `line`, `reason`, `cells`) FORMAT JSONCompactEachRow
[14900567655637, 0, "", ["id","lat","lon","reach","cost","Status"]]
[14900567655637, 4, "The latitude is blank", ["bad","","2.35","1","1",""]]
