-- Synthetic data as schema 3 stored it, after renames, imports, edits and deletions.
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
[136679864326235, 0, 10, 622054507455807487, 4199028, 168650, 4781866, 0.47202381]
[188237912415978, 0, 3, 590529347178201087, 4207430, 168988, 4774504, 8952.08]
[188237912415978, 0, 4, 595032912445833215, 4207430, 168988, 4774504, 8952.08]
[188237912415978, 0, 5, 599536505630752767, 4203211, 168818, 4778207, 3336.4695]
[188237912415978, 0, 5, 599536507778236415, 4214158, 169258, 4768605, 0.69116855]
[188237912415978, 0, 6, 604040103379075071, 4205721, 168919, 4776011, 0.29372448]
[188237912415978, 0, 6, 604040105123905535, 4202375, 168785, 4778939, 2224.2688]
[188237912415978, 0, 6, 604040106466082815, 4214158, 169258, 4768605, 0.69116855]
[188237912415978, 0, 7, 608543702905782271, 4205721, 168919, 4776011, 0.29372448]
[188237912415978, 0, 7, 608543704667389951, 4204048, 168852, 4777476, 0.5548328]
[188237912415978, 0, 7, 608543704700944383, 4200702, 168718, 4780403, 0.47675073]
[188237912415978, 0, 7, 608543704734498815, 4202375, 168785, 4778940, 0.5912009]
[188237912415978, 0, 7, 608543706043121663, 4214158, 169258, 4768605, 0.69116855]
[188237912415978, 0, 8, 613047302520569855, 4205721, 168919, 4776011, 0.29372448]
[188237912415978, 0, 8, 613047304259108863, 4202375, 168785, 4778940, 0.5912009]
[188237912415978, 0, 8, 613047304280080383, 4204048, 168852, 4777476, 0.5548328]
[188237912415978, 0, 8, 613047304313634815, 4200702, 168718, 4780403, 0.47675073]
[188237912415978, 0, 8, 613047305662103551, 4214158, 169258, 4768605, 0.69116855]
[136679864326235, 0, 3, 590529347178201087, 4199028, 168650, 4781866, 0.47202381]
[136679864326235, 0, 4, 595032912445833215, 4199028, 168650, 4781866, 0.47202381]
[136679864326235, 0, 5, 599536509925720063, 4199028, 168650, 4781866, 0.47202381]
[136679864326235, 0, 6, 604040109016219647, 4199028, 168650, 4781866, 0.47202381]
[136679864326235, 0, 7, 608543708576481279, 4199028, 168650, 4781866, 0.47202381]
[188237912415978, 0, 9, 617550902144270335, 4205721, 168919, 4776011, 0.29372448]
[188237912415978, 0, 9, 617550903886217215, 4202375, 168785, 4778940, 0.5912009]
[188237912415978, 0, 9, 617550903907188735, 4204048, 168852, 4777476, 0.5548328]
[188237912415978, 0, 9, 617550903940481023, 4200702, 168718, 4780403, 0.47675073]
[188237912415978, 0, 9, 617550905287639039, 4214158, 169258, 4768605, 0.69116855]
[136679864326235, 0, 8, 613047308201754623, 4199028, 168650, 4781866, 0.47202381]
[188237912415978, 0, 10, 622054501771444223, 4205721, 168919, 4776011, 0.29372448]
[188237912415978, 0, 10, 622054503513423871, 4202375, 168785, 4778940, 0.5912009]
[188237912415978, 0, 10, 622054503534526463, 4204048, 168852, 4777476, 0.5548328]
[188237912415978, 0, 10, 622054503567753215, 4200702, 168718, 4780403, 0.47675073]
[188237912415978, 0, 10, 622054504914780159, 4214158, 169258, 4768605, 0.69116855]
[136679864326235, 0, 9, 617550907828600831, 4199028, 168650, 4781866, 0.47202381];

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
[188237912415978, 0, "B1", "", "", {"Height":"2.5"}, 48.801, 2.3, 1000, 200, "", ""]
[188237912415978, 2, "B3", "", "", {"Height":"4"}, 48.841, 2.3, 800, 100, "", ""]
[188237912415978, 1, "B2", "", "", {"Height":"3"}, 48.821, 2.3, 900, 900, "", ""]
[188237912415978, 3, "B4", "", "", {"Height":"1.1"}, 48.861, 2.3, 700, 100, "", ""]
[188237912415978, 4, "MARKED-BOARD", "", "", {"Height":"2"}, 48.7, 2.3, 9000, 10, "", ""]
[136679864326235, 0, "B1", "", "", {"Height":"2"}, 48.881, 2.3, 500, 50, "", ""];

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
["places", "gone", "2027-01-02T07:21:10.640570Z", 83659129345934, 1, 0, [], [], false, "", "file.csv", []]
["places", "gone", "2027-01-02T07:21:10.812911Z", 0, 1, 0, [], [], false, "", "file.csv", []]
["billboards", "north", "2027-01-02T07:15:49.951895Z", 188237912415978, 5, 1, [700,9000], [10,900], false, "EUR", "file.csv", ["Height"]]
["billboards", "north", "2027-01-02T07:21:09.115351Z", 0, 5, 1, [700,9000], [10,900], false, "EUR", "file.csv", ["Height"]]
["billboards", "north 2027", "2027-01-02T07:21:09.115351Z", 188237912415978, 5, 1, [700,9000], [10,900], false, "EUR", "file.csv", ["Height"]]
["billboards", "south", "2027-01-02T07:15:50.409942Z", 136679864326235, 1, 0, [500,500], [50,50], false, "USD", "file.csv", ["Height"]]
["billboards", "south", "2027-01-02T07:15:51.192246Z", 136679864326235, 1, 0, [500,500], [50,50], false, "EUR", "file.csv", ["Height"]]
["places", "colleges", "2027-01-02T07:21:09.336144Z", 227398178755450, 1, 0, [], [], false, "", "file.csv", []]
["places", "pilot", "2027-01-02T07:15:51.153651Z", 269799334220631, 3, 0, [], [], false, "", "file.csv", []]
["places", "pilot", "2027-01-02T07:15:52.319693Z", 114240239329612, 3, 0, [], [], false, "", "file.csv", []]
["places", "schools", "2027-01-02T07:15:50.908218Z", 227398178755450, 1, 0, [], [], false, "", "file.csv", []]
["places", "schools", "2027-01-02T07:21:09.336144Z", 0, 1, 0, [], [], false, "", "file.csv", []]
["places", "shops", "2027-01-02T07:15:50.624534Z", 205046507289770, 8, 0, [], [], false, "", "file.csv", []]
["places", "shops", "2027-01-02T07:21:09.200875Z", 0, 8, 0, [], [], false, "", "file.csv", []]
["places", "shops", "2027-01-02T07:21:10.044616Z", 211246773872451, 1, 0, [], [], false, "", "file.csv", []]
["places", "stores", "2027-01-02T07:21:09.200875Z", 205046507289770, 8, 0, [], [], false, "", "file.csv", []];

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
[188237912415978, 0, "B1", 1000, 200, 4205720.8009643555, 168919.19677734375, 4776010.953491211, 590529347178201087, 595032912445833215, 599536505630752767, 604040103379075071, 608543702905782271, 613047302520569855, 617550902144270335, 622054501771444223]
[188237912415978, 2, "B3", 800, 100, 4202375.4943237305, 168784.8353881836, 4778939.742431641, 590529347178201087, 595032912445833215, 599536505630752767, 604040105123905535, 608543704734498815, 613047304259108863, 617550903886217215, 622054503513423871]
[188237912415978, 1, "B2", 900, 900, 4204048.405944824, 168852.02642822266, 4777475.637573242, 590529347178201087, 595032912445833215, 599536505630752767, 604040105123905535, 608543704667389951, 613047304280080383, 617550903907188735, 622054503534526463]
[188237912415978, 3, "B4", 700, 100, 4200702.066345215, 168717.62353515625, 4780403.267822266, 590529347178201087, 595032912445833215, 599536505630752767, 604040105123905535, 608543704700944383, 613047304313634815, 617550903940481023, 622054503567753215]
[188237912415978, 4, "MARKED-BOARD", 9000, 10, 4214158.497009277, 169258.08966064453, 4768605.457092285, 590529347178201087, 595032912445833215, 599536507778236415, 604040106466082815, 608543706043121663, 613047305662103551, 617550905287639039, 622054504914780159]
[136679864326235, 0, "B1", 500, 50, 4199028.122192383, 168650.39099121094, 4781866.213684082, 590529347178201087, 595032912445833215, 599536509925720063, 604040109016219647, 608543708576481279, 613047308201754623, 617550907828600831, 622054507455807487];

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
[205046507289770, 2, 3342187309, true, 1]
[205046507289770, 3, 3113043407, false, 7]
[188237912415978, 1, 3334683970, false, 4]
[205046507289770, 1, 2582197243, true, null];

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
["523c5c48a525c2054f6e64e2c06b8f06cbbeeac98ff687cd432cc3e7ead7739c", "2027-01-02T07:21:10.982298Z", false, "Revoked", "{\"units\":\"km\",\"shows\":{\"question\":{\"billboards\":[\"north 2027\",\"south\"],\"places\":\"stores\",\"brands\":[\"café\"],\"category\":\"coffee\",\"radiusM\":500,\"filters\":[{\"column\":\"Height\",\"operator\":\">=\",\"value\":\"1.250\"}],\"exclusions\":[{\"places\":\"colleges\",\"radiusM\":100}]}}}"]
["523c5c48a525c2054f6e64e2c06b8f06cbbeeac98ff687cd432cc3e7ead7739c", "2027-01-02T07:21:11.130251Z", true, "", ""]
["2569ba4f3a44fd93a22cb177846b8606db4a72d2db2b2811d1fa7cb26a70bbf9", "2027-01-02T07:21:08.358825Z", false, "Before the rename", "{\"units\":\"km\",\"shows\":{\"question\":{\"billboards\":[\"north\"],\"places\":\"schools\",\"brands\":[],\"radiusM\":500,\"filters\":[],\"exclusions\":[]}}}"]
["b2e38e44518c67f61d3358b62454afd513db2653f9385a38123043ccbdb94683", "2027-01-02T07:21:10.682169Z", false, "Deleted places", "{\"units\":\"km\",\"shows\":{\"question\":{\"billboards\":[\"south\"],\"places\":\"gone\",\"brands\":[],\"radiusM\":500,\"filters\":[],\"exclusions\":[]}}}"]
["b869bc6be79134d2190b4e7b576ff88fd0b7c02182c3211dbf5033b8f60cf78c", "2027-01-02T07:21:07.068422Z", false, "Spring plan", "{\"units\":\"km\",\"shows\":{\"plan\":{\"id\":\"390834e2-4ead-49b1-8718-eb353eea917a\",\"revision\":1}}}"]
["c494c6c441922091bca1c6786788e2b809b547761ff20e26322485ff9d5d413a", "2027-01-02T07:21:07.137173Z", false, "Pilot plan", "{\"units\":\"km\",\"shows\":{\"plan\":{\"id\":\"5453cc2f-ea1e-40db-857e-9e4b0762cfbe\",\"revision\":1}}}"]
["d3d8ef7ccb41e9777f15d454eb3d964481f364e896d28efa356666f215b3a6a7", "2027-01-02T07:21:07.176286Z", false, "Dropped plan", "{\"units\":\"km\",\"shows\":{\"plan\":{\"id\":\"3f3274cd-5530-4028-8b0e-52ccc2f3f63b\",\"revision\":1}}}"]
["d7bdcf561e3ab442850198dd72b608a6fbfc2d1acc1fd116eb0a25bad834895f", "2027-01-02T07:21:10.903092Z", false, "Coverage", "{\"units\":\"km\",\"shows\":{\"question\":{\"billboards\":[\"north 2027\",\"south\"],\"places\":\"stores\",\"brands\":[\"café\"],\"category\":\"coffee\",\"radiusM\":500,\"filters\":[{\"column\":\"Height\",\"operator\":\">=\",\"value\":\"1.250\"}],\"exclusions\":[{\"places\":\"colleges\",\"radiusM\":100}]}}}"];

CREATE TABLE migrations
(
    `number` UInt16,
    `applied_at` DateTime DEFAULT now()
)
ENGINE = MergeTree
ORDER BY number
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, index_granularity = 8192;

INSERT INTO migrations (`number`, `applied_at`) FORMAT JSONCompactEachRow
[2, "2027-01-02T07:15:49Z"]
[3, "2027-01-02T07:15:49Z"]
[1, "2027-01-02T07:15:49Z"];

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
[205046507289770, 3113043407, "rival", "coffee", "Rival", "Coffee", -1]
[211246773872451, 0, "", "", "", "", 1]
[114240239329612, 0, "", "", "", "", 3]
[227398178755450, 0, "", "", "", "", 1]
[205046507289770, 0, "cafe", "coffee", "Café", "Coffee", 5]
[205046507289770, 0, "cafe", "kiosk", "Café", "Kiosk", 1]
[205046507289770, 0, "rival", "coffee", "Rival", "Coffee", 2]
[83659129345934, 0, "", "", "", "", 1]
[205046507289770, 2582197243, "cafe", "coffee", "Café", "Coffee", 1]
[205046507289770, 3342187309, "cafe", "coffee", "Café", "Coffee", -1]
[205046507289770, 3342187309, "cafe", "coffee", "Café", "Coffee", 1];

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
[205046507289770, 3342187309, "S2", "Corner", "", {}, 48.88, 2.3, "Café", "cafe", "Coffee", "coffee"]
[211246773872451, 0, "other-client", "", "", {}, 48.8, 2.301, "", "", "", ""]
[114240239329612, 2, "Q3", "", "", {}, 47, 2.3, "", "", "", ""]
[114240239329612, 1, "Q2", "", "", {}, 48.802, 2.3, "", "", "", ""]
[114240239329612, 0, "Q1", "", "", {}, 48.8, 2.3, "", "", "", ""]
[227398178755450, 0, "school", "", "", {}, 48.8412, 2.3, "", "", "", ""]
[205046507289770, 0, "S1", "", "", {}, 48.8, 2.3, "Café", "cafe", "Coffee", "coffee"]
[205046507289770, 1, "S2", "Corner", "", {}, 48.803, 2.3, "Café", "cafe", "Coffee", "coffee"]
[205046507289770, 2, "S3", "", "", {}, 48.82, 2.3, "Café", "cafe", "Coffee", "coffee"]
[205046507289770, 4, "S5", "", "", {}, 48.86, 2.3, "Café", "cafe", "Coffee", "coffee"]
[205046507289770, 3, "S4", "", "", {}, 48.84, 2.3, "Café", "cafe", "Coffee", "coffee"]
[205046507289770, 5, "S6", "", "", {}, 48.8005, 2.3, "Café", "cafe", "Kiosk", "kiosk"]
[205046507289770, 7, "MARKED-POINT", "", "", {}, 48.6, 2.3, "Rival", "rival", "Coffee", "coffee"]
[205046507289770, 6, "R1", "", "", {}, 48.8015, 2.301, "Rival", "rival", "Coffee", "coffee"]
[83659129345934, 0, "MARKED-DATASET", "", "", {}, 48.8, 2.3, "", "", "", ""]
[205046507289770, 2582197243, "S7", "", "", {}, 48.8225, 2.3, "Café", "cafe", "Coffee", "coffee"];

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
["390834e2-4ead-49b1-8718-eb353eea917a", 2, "61a9d12e-88af-4e59-a86d-71256ef28a38", "2027-01-02T07:21:05.186140Z", false, "Spring, second", "{\"billboards\":[\"north\",\"south\"],\"places\":\"shops\",\"brands\":[\"café\"],\"category\":\"coffee\",\"radiusM\":500,\"filters\":[{\"column\":\"Height\",\"operator\":\">=\",\"value\":\"1.250\"}],\"exclusions\":[{\"places\":\"schools\",\"radiusM\":100}],\"reachWeight\":0.5,\"costWeight\":0.5,\"budget\":300,\"weeks\":4,\"goal\":\"coverage\",\"pins\":[\"north\/B1\"],\"bans\":[\"south\/B1\"],\"prices\":[{\"id\":\"north\/B2\",\"price\":450}]}", "{\"currency\":\"EUR\",\"method\":\"highs\",\"idlePins\":[],\"cost\":200,\"impressions\":4000,\"places\":6,\"placesCovered\":1,\"bound\":1,\"gap\":0,\"curve\":[{\"budget\":200,\"covered\":1},{\"budget\":650,\"covered\":3}],\"synthetic\":false,\"snapshot\":[\"188237912415978.1\",\"136679864326235.0\",\"205046507289770.3\",\"227398178755450.0\"],\"billboardCount\":1,\"uncoveredCount\":5}", "{\"currency\":\"EUR\",\"method\":\"highs\",\"idlePins\":[],\"cost\":200,\"impressions\":4000,\"places\":6,\"placesCovered\":1,\"bound\":1,\"gap\":0,\"curve\":[{\"budget\":200,\"covered\":1},{\"budget\":650,\"covered\":3}],\"synthetic\":false,\"snapshot\":[\"188237912415978.1\",\"136679864326235.0\",\"205046507289770.3\",\"227398178755450.0\"],\"billboards\":[{\"dataset\":\"north\",\"key\":0,\"id\":\"B1\",\"name\":\"\",\"format\":\"\",\"vendor\":\"\",\"market\":\"\",\"lat\":48.801,\"lon\":2.3,\"reach\":1000,\"cost\":200,\"extra\":{\"Height\":\"2.5\"},\"distanceM\":111.205871583443,\"nearestPlaceId\":\"S1\",\"nearestPlaceName\":\"Café\",\"nearestPlaceAt\":{\"lat\":48.8,\"lon\":2.3},\"score\":61.314719,\"price\":200,\"isPinned\":true,\"serves\":1}],\"uncovered\":[{\"key\":3342187309,\"id\":\"S2\",\"name\":\"Corner\",\"lat\":48.88,\"lon\":2.3,\"cause\":\"filtered\",\"coverRadiusM\":6561.203597275214},{\"key\":2,\"id\":\"S3\",\"name\":\"Café\",\"lat\":48.82,\"lon\":2.3,\"cause\":\"budget\"},{\"key\":3,\"id\":\"S4\",\"name\":\"Café\",\"lat\":48.84,\"lon\":2.3,\"cause\":\"excluded\",\"coverRadiusM\":2112.9225553693436},{\"key\":4,\"id\":\"S5\",\"name\":\"Café\",\"lat\":48.86,\"lon\":2.3,\"cause\":\"filtered\",\"coverRadiusM\":4337.059230173228},{\"key\":2582197243,\"id\":\"S7\",\"name\":\"Café\",\"lat\":48.8225,\"lon\":2.3,\"cause\":\"budget\"}]}"]
["3f3274cd-5530-4028-8b0e-52ccc2f3f63b", 1, "884738ef-e494-4202-a6a6-5347b34684dc", "2027-01-02T07:21:06.994399Z", false, "Dropped", "{\"billboards\":[\"north\"],\"places\":\"shops\",\"brands\":[],\"radiusM\":500,\"filters\":[],\"exclusions\":[],\"reachWeight\":0.5,\"costWeight\":0.5,\"budget\":9000,\"weeks\":4,\"goal\":\"coverage\",\"pins\":[],\"bans\":[],\"prices\":[{\"id\":\"B3\",\"price\":7654.32}]}", "{\"currency\":\"EUR\",\"method\":\"highs\",\"idlePins\":[],\"cost\":8854.32,\"impressions\":13600,\"places\":8,\"placesCovered\":7,\"bound\":7,\"gap\":0,\"curve\":[{\"budget\":0,\"covered\":0},{\"budget\":200,\"covered\":3},{\"budget\":300,\"covered\":4},{\"budget\":1200,\"covered\":6},{\"budget\":8854.32,\"covered\":7}],\"synthetic\":false,\"snapshot\":[\"188237912415978.1\",\"205046507289770.3\"],\"billboardCount\":4,\"uncoveredCount\":1}", "{\"currency\":\"EUR\",\"method\":\"highs\",\"idlePins\":[],\"cost\":8854.32,\"impressions\":13600,\"places\":8,\"placesCovered\":7,\"bound\":7,\"gap\":0,\"curve\":[{\"budget\":0,\"covered\":0},{\"budget\":200,\"covered\":3},{\"budget\":300,\"covered\":4},{\"budget\":1200,\"covered\":6},{\"budget\":8854.32,\"covered\":7}],\"synthetic\":false,\"snapshot\":[\"188237912415978.1\",\"205046507289770.3\"],\"billboards\":[{\"dataset\":\"north\",\"key\":0,\"id\":\"B1\",\"name\":\"\",\"format\":\"\",\"vendor\":\"\",\"market\":\"\",\"lat\":48.801,\"lon\":2.3,\"reach\":1000,\"cost\":200,\"extra\":{\"Height\":\"2.5\"},\"distanceM\":55.60293579119209,\"nearestPlaceId\":\"S6\",\"nearestPlaceName\":\"Café\",\"nearestPlaceAt\":{\"lat\":48.8005,\"lon\":2.3},\"score\":72.859262,\"price\":200,\"isPinned\":false,\"serves\":3},{\"dataset\":\"north\",\"key\":1,\"id\":\"B2\",\"name\":\"\",\"format\":\"\",\"vendor\":\"\",\"market\":\"\",\"lat\":48.821,\"lon\":2.3,\"reach\":900,\"cost\":900,\"extra\":{\"Height\":\"3\"},\"distanceM\":111.2062377943805,\"nearestPlaceId\":\"S3\",\"nearestPlaceName\":\"Café\",\"nearestPlaceAt\":{\"lat\":48.82,\"lon\":2.3},\"score\":9.84042,\"price\":900,\"isPinned\":false,\"serves\":2},{\"dataset\":\"north\",\"key\":3,\"id\":\"B4\",\"name\":\"\",\"format\":\"\",\"vendor\":\"\",\"market\":\"\",\"lat\":48.861,\"lon\":2.3,\"reach\":700,\"cost\":100,\"extra\":{\"Height\":\"1.1\"},\"distanceM\":111.20700073383367,\"nearestPlaceId\":\"S5\",\"nearestPlaceName\":\"Café\",\"nearestPlaceAt\":{\"lat\":48.86,\"lon\":2.3},\"score\":86.034104,\"price\":100,\"isPinned\":false,\"serves\":1},{\"dataset\":\"north\",\"key\":2,\"id\":\"B3\",\"name\":\"\",\"format\":\"\",\"vendor\":\"\",\"market\":\"\",\"lat\":48.841,\"lon\":2.3,\"reach\":800,\"cost\":100,\"extra\":{\"Height\":\"4\"},\"distanceM\":111.20669555805237,\"nearestPlaceId\":\"S4\",\"nearestPlaceName\":\"Café\",\"nearestPlaceAt\":{\"lat\":48.84,\"lon\":2.3},\"score\":-78.589596,\"price\":7654.32,\"isPinned\":false,\"serves\":1}],\"uncovered\":[{\"key\":3342187309,\"id\":\"S2\",\"name\":\"Corner\",\"lat\":48.88,\"lon\":2.3,\"cause\":\"no-inventory\",\"coverRadiusM\":2112.9373583048005}]}"]
["5453cc2f-ea1e-40db-857e-9e4b0762cfbe", 1, "c23d9e76-67c4-4bb2-adf8-5dbbf2377f81", "2027-01-02T07:15:52.139600Z", false, "Pilot", "{\"billboards\":[\"north\"],\"places\":\"pilot\",\"brands\":[],\"radiusM\":500,\"filters\":[],\"exclusions\":[],\"reachWeight\":0.5,\"costWeight\":0.5,\"budget\":1000,\"weeks\":4,\"goal\":\"coverage\",\"pins\":[],\"bans\":[],\"prices\":[]}", "{\"currency\":\"EUR\",\"method\":\"highs\",\"idlePins\":[],\"cost\":200,\"impressions\":4000,\"places\":3,\"placesCovered\":2,\"bound\":2,\"gap\":0,\"curve\":[{\"budget\":0,\"covered\":0},{\"budget\":200,\"covered\":2}],\"synthetic\":false,\"snapshot\":[\"188237912415978.0\",\"269799334220631.0\"],\"billboardCount\":1,\"uncoveredCount\":1}", "{\"currency\":\"EUR\",\"method\":\"highs\",\"idlePins\":[],\"cost\":200,\"impressions\":4000,\"places\":3,\"placesCovered\":2,\"bound\":2,\"gap\":0,\"curve\":[{\"budget\":0,\"covered\":0},{\"budget\":200,\"covered\":2}],\"synthetic\":false,\"snapshot\":[\"188237912415978.0\",\"269799334220631.0\"],\"billboards\":[{\"dataset\":\"north\",\"key\":0,\"id\":\"B1\",\"name\":\"\",\"format\":\"\",\"vendor\":\"\",\"market\":\"\",\"lat\":48.801,\"lon\":2.3,\"reach\":1000,\"cost\":200,\"extra\":{\"Height\":\"2.5\"},\"distanceM\":111.205871583443,\"nearestPlaceId\":\"P1\",\"nearestPlaceName\":\"\",\"nearestPlaceAt\":{\"lat\":48.8,\"lon\":2.3},\"score\":26.379771,\"price\":200,\"isPinned\":false,\"serves\":2}],\"uncovered\":[{\"key\":2,\"id\":\"P3\",\"name\":\"\",\"lat\":47,\"lon\":2.3,\"cause\":\"no-inventory\",\"coverRadiusM\":null}]}"]
["3f3274cd-5530-4028-8b0e-52ccc2f3f63b", 2, "905661e4-fbed-4489-b145-bfdbf8462753", "2027-01-02T07:21:07.240730Z", true, "", "", "", ""]
["390834e2-4ead-49b1-8718-eb353eea917a", 1, "10371940-3b28-4934-8645-ed6d0514a3ca", "2027-01-02T07:21:01.116690Z", false, "Spring", "{\"billboards\":[\"north\",\"south\"],\"places\":\"shops\",\"brands\":[\"café\"],\"category\":\"coffee\",\"radiusM\":500,\"filters\":[{\"column\":\"Height\",\"operator\":\">=\",\"value\":\"1.250\"}],\"exclusions\":[{\"places\":\"schools\",\"radiusM\":100}],\"reachWeight\":0.5,\"costWeight\":0.5,\"budget\":1000,\"weeks\":4,\"goal\":\"coverage\",\"pins\":[\"north\/B1\"],\"bans\":[\"south\/B1\"],\"prices\":[{\"id\":\"north\/B2\",\"price\":450}]}", "{\"currency\":\"EUR\",\"method\":\"highs\",\"idlePins\":[],\"cost\":650,\"impressions\":7600,\"places\":6,\"placesCovered\":4,\"bound\":4,\"gap\":0,\"curve\":[{\"budget\":200,\"covered\":2},{\"budget\":650,\"covered\":4}],\"synthetic\":false,\"snapshot\":[\"188237912415978.1\",\"136679864326235.0\",\"205046507289770.1\",\"227398178755450.0\"],\"billboardCount\":2,\"uncoveredCount\":2}", "{\"currency\":\"EUR\",\"method\":\"highs\",\"idlePins\":[],\"cost\":650,\"impressions\":7600,\"places\":6,\"placesCovered\":4,\"bound\":4,\"gap\":0,\"curve\":[{\"budget\":200,\"covered\":2},{\"budget\":650,\"covered\":4}],\"synthetic\":false,\"snapshot\":[\"188237912415978.1\",\"136679864326235.0\",\"205046507289770.1\",\"227398178755450.0\"],\"billboards\":[{\"dataset\":\"north\",\"key\":0,\"id\":\"B1\",\"name\":\"\",\"format\":\"\",\"vendor\":\"\",\"market\":\"\",\"lat\":48.801,\"lon\":2.3,\"reach\":1000,\"cost\":200,\"extra\":{\"Height\":\"2.5\"},\"distanceM\":111.205871583443,\"nearestPlaceId\":\"S1\",\"nearestPlaceName\":\"Café\",\"nearestPlaceAt\":{\"lat\":48.8,\"lon\":2.3},\"score\":61.314719,\"price\":200,\"isPinned\":true,\"serves\":2},{\"dataset\":\"north\",\"key\":1,\"id\":\"B2\",\"name\":\"\",\"format\":\"\",\"vendor\":\"\",\"market\":\"\",\"lat\":48.821,\"lon\":2.3,\"reach\":900,\"cost\":900,\"extra\":{\"Height\":\"3\"},\"distanceM\":111.2062377943805,\"nearestPlaceId\":\"S3\",\"nearestPlaceName\":\"Café\",\"nearestPlaceAt\":{\"lat\":48.82,\"lon\":2.3},\"score\":35.74514,\"price\":450,\"isPinned\":false,\"serves\":2}],\"uncovered\":[{\"key\":3,\"id\":\"S4\",\"name\":\"Café\",\"lat\":48.84,\"lon\":2.3,\"cause\":\"excluded\",\"coverRadiusM\":2112.9225553693436},{\"key\":4,\"id\":\"S5\",\"name\":\"Café\",\"lat\":48.86,\"lon\":2.3,\"cause\":\"filtered\",\"coverRadiusM\":4337.059230173228}]}"];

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
[188237912415978, 0, "", ["id","lat","lon","reach","cost","Height"]]
[188237912415978, 7, "The latitude is blank", ["bad","","2.3","1","1","1"]]
