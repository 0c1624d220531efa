package org.nifitpcdi.format;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Names;

/** Reads the data rows of one delimited file. */
final class DelimitedRowReader extends AbstractRowReader {
    private final TextRows rows;
    private final ColumnMapping mapping;
    private final boolean hasHeader;
    private final boolean ignoreUnmatched;
    private boolean firstRow = true;

    DelimitedRowReader(TextRows rows, ColumnMapping mapping, boolean hasHeader, boolean ignoreUnmatched) {
        super(mapping.schema);
        this.rows = rows;
        this.mapping = mapping;
        this.hasHeader = hasHeader;
        this.ignoreUnmatched = ignoreUnmatched;
    }

    @Override
    public boolean nextRow(@Nullable Object[] row) throws IOException, MalformedRecordException {
        if (!rows.next()) {
            return false;
        }
        checkWidth();
        if (firstRow) {
            firstRow = false;
            refuseHeaderAsData();
        }
        if (mapping.blankRow != null) {
            System.arraycopy(mapping.blankRow, 0, row, 0, mapping.blankRow.length);
        }
        @Nullable Column[] columns = mapping.columns;
        for (int i = 0; i < columns.length; i++) {
            Column column = columns[i];
            if (column != null) {
                row[column.position()] = convert(column, rows.cell(i));
            } else if (!ignoreUnmatched) {
                requireEmpty(i);
            }
        }
        return true;
    }

    /** Refuses the current line unless it has one cell for each column. */
    void checkWidth() throws MalformedRecordException {
        int size = rows.size();
        if (size != mapping.columns.length) {
            boolean maybeTitle = firstRow || mapping.columns.length == 1;
            throw new MalformedRecordException("Line " + line() + " has " + size + (size == 1 ? " field" : " fields")
                    + ", expected " + mapping.columns.length + (maybeTitle ? ": " + ColumnMapping.SHAPE_HINT : ""));
        }
    }

    private void refuseHeaderAsData() throws MalformedRecordException {
        List<String> names = mapping.names;
        if (!hasHeader
                && names.size() > 1
                && IntStream.range(0, names.size())
                        .allMatch(i -> Names.fold(names.get(i))
                                .equals(Names.fold(Objects.requireNonNullElse(rows.cell(i), ""))))) {
            throw new MalformedRecordException(
                    "Line " + line() + " holds the field names: set Treat First Line as Header to true");
        }
    }

    /** Spreadsheets write columns without a name or values, and those are harmless. */
    private void requireEmpty(int index) throws MalformedRecordException {
        String text = rows.cell(index);
        if (text != null && !text.isBlank()) {
            throw new MalformedRecordException(
                    "Line " + line() + ": column " + (index + 1) + " holds " + Excerpt.of(text)
                            + " but has no name in the header: set Lines to Skip if the file starts with a title,"
                            + " or else Unmatched Columns to ignore");
        }
    }

    @Override
    public long line() {
        return rows.line();
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
