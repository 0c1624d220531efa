package org.nifitpcdi.parquet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.parquet.VersionParser;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * What a file says about itself.
 *
 * @param writer lets parquet-java work around the faults of old writers
 * @param oldCalendar whether Spark wrote it before release 3, or in its legacy rebase mode
 */
record Footer(
        MessageType schema,
        List<RowGroup> rowGroups,
        @Nullable ParsedVersion writer,
        boolean oldCalendar) {
    static Footer read(Content content) throws IOException, MalformedRecordException {
        int magic = ParquetFileWriter.MAGIC.length;
        byte[] head = content.from(0).readNBytes(magic);
        if (Arrays.equals(head, ParquetFileWriter.EFMAGIC)) {
            throw encrypted();
        }
        if (!Arrays.equals(head, ParquetFileWriter.MAGIC)) {
            throw new MalformedRecordException("The content is not a Parquet file: "
                    + (head.length == 0 ? "it is empty" : "it does not start with PAR1"));
        }
        long end = content.size() - StreamFile.TRAILER;
        if (end < magic || !Arrays.equals(content.from(content.size() - magic).readAllBytes(), head)) {
            throw new MalformedRecordException(
                    "The Parquet file is cut short: its " + content.size() + " bytes do not end with PAR1");
        }
        try {
            int length = BytesUtils.readIntLittleEndian(content.from(end));
            return of(Util.readFileMetaData(content.from(end - length)));
        } catch (IOException | RuntimeException e) {
            throw new MalformedRecordException("The Parquet file's footer is damaged: " + e.getMessage(), e);
        }
    }

    private static Footer of(FileMetaData footer) throws IOException, MalformedRecordException {
        if (footer.isSetEncryption_algorithm()) {
            throw encrypted();
        }
        List<RowGroup> groups = requireNonNull(footer.getRow_groups());
        // Only the schema is wanted from the converter, which would also parse every statistic.
        MessageType schema = new ParquetMetadataConverter()
                .fromParquetMetadata(footer.setRow_groups(List.of()))
                .getFileMetaData()
                .getSchema();
        return new Footer(
                schema,
                groups.stream().filter(group -> group.getNum_rows() != 0).toList(),
                version(footer.getCreated_by()),
                Objects.requireNonNullElse(footer.getKey_value_metadata(), List.<KeyValue>of()).stream()
                        .anyMatch(Footer::marksOldCalendar));
    }

    private static boolean marksOldCalendar(KeyValue entry) {
        String mark = entry.getKey() + "=" + entry.getValue();
        return mark.startsWith("org.apache.spark.legacy") || mark.startsWith("org.apache.spark.version=2.");
    }

    private static @Nullable ParsedVersion version(@Nullable String createdBy) {
        try {
            return createdBy == null ? null : VersionParser.parse(createdBy);
        } catch (VersionParser.VersionParseException e) {
            return null;
        }
    }

    private static MalformedRecordException encrypted() {
        return new MalformedRecordException("The Parquet file is encrypted, which this reader does not support");
    }
}
