package org.nifitpcdi.parquet;

import java.time.ZoneId;
import java.util.Map;

/**
 * How files are written.
 *
 * @param instants whether timestamps are instants, adjusted to UTC, rather than wall clocks
 * @param uuidsAndTimesAsText whether those two types become strings, since Spark refuses a file that has either
 * @param zone stands in where a timestamp or its column lacks one
 * @param columnTypes the type names that replace the schema's types, by field
 */
record WriterSettings(
        Compression compression,
        boolean dictionaries,
        long rowGroupBytes,
        TimeScale timeScale,
        boolean instants,
        boolean uuidsAndTimesAsText,
        ZoneId zone,
        boolean ignoreUnmatchedFields,
        Map<String, String> columnTypes) {}
