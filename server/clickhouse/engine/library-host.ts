// The engine's process: hands its arguments to `clickhouse local` inside chDB's shared library.
import { DataType, load, open } from "ffi-rs";

const [path = "", ...engineArguments] = process.argv.slice(2);
const argv = ["clickhouse", ...engineArguments];

open({ library: "chdb", path });
load({
  library: "chdb",
  funcName: "chdb_query_cmdline",
  retType: DataType.External,
  paramsType: [DataType.I32, DataType.StringArray],
  paramsValue: [argv.length, argv],
});
