package org.nifitpcdi.parquet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.format.AbstractRowReader;
import org.nifitpcdi.record.BadRecord;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Position;

/** Reads one file, row group by row group. */
final class ParquetRowReader extends AbstractRowReader {
    private final Content content;
    private final Footer footer;
    private final StructReader root;
    private final Iterator<RowGroup> rowGroups;
    private final Decompression decompression = new Decompression();
    private long rowsLeft;
    private long count;

    ParquetRowReader(Content content, Footer footer, StructReader root) {
        super(root.schema());
        this.content = content;
        this.footer = footer;
        this.root = root;
        rowGroups = footer.rowGroups().iterator();
    }

    @Override
    public boolean nextRow(@Nullable Object[] row) throws MalformedRecordException {
        try {
            if (rowsLeft == 0 && !nextRowGroup()) {
                return false;
            }
            root.read(row);
        } catch (InvalidValueException e) {
            throw new MalformedRecordException(new BadRecord(new Position(count + 1, 0), e.reason()).message());
        } catch (RuntimeException e) {
            // parquet-java and the codecs report damage with all kinds of unchecked exceptions.
            throw new MalformedRecordException(
                    "The Parquet file is damaged at or after record " + (count + 1) + ": " + e.getMessage(), e);
        }
        rowsLeft--;
        count++;
        return true;
    }

    @Override
    public void lend(int field) {
        root.lend(field);
    }

    private boolean nextRowGroup() throws MalformedRecordException {
        List<ColumnCursor> columns = root.columns();
        if (!columns.stream().allMatch(ColumnCursor::isExhausted)) {
            throw new ParquetDecodingException("a column has more values than its row group has rows");
        }
        if (!rowGroups.hasNext()) {
            return false;
        }
        RowGroup group = rowGroups.next();
        for (int i = 0; i < columns.size(); i++) {
            ColumnChunk chunk = requireNonNull(group.getColumns()).get(i);
            String otherFile = chunk.getFile_path();
            if (otherFile != null && !otherFile.isEmpty()) {
                throw new MalformedRecordException("The Parquet file is a summary, whose rows are in other files");
            }

            columns.get(i)
                    .bind(new Pages(content, requireNonNull(chunk.getMeta_data()), decompression), footer.writer());
        }
        rowsLeft = group.getNum_rows();
        return true;
    }

    /** The format has no lines. */
    @Override
    public long line() {
        return 0;
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}
