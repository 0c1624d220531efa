package org.nifitpcdi.format;

import java.io.IOException;
import java.util.List;
import java.util.StringJoiner;
import javax.xml.stream.XMLStreamConstants;
import org.apache.nifi.serialization.MalformedRecordException;
import org.jspecify.annotations.Nullable;

/** Finds the record elements of one document, and gives a row for each of them or of their repeats. */
final class XmlRowReader extends AbstractRowReader {
    private final XmlCursor cursor;
    private final XmlFormat format;
    private final XmlRecord record;

    /** How many elements are open around the cursor, outside records. */
    private int depth;

    private long recordNumber;
    private long line;
    private @Nullable String firstSkipped;

    XmlRowReader(XmlCursor cursor, XmlFormat format) {
        super(format.schema);
        this.cursor = cursor;
        this.format = format;
        this.record = new XmlRecord(cursor, format);
    }

    @Override
    public boolean nextRow(@Nullable Object[] row) throws IOException, MalformedRecordException {
        if (!record.hasRepeatsLeft()) {
            if (!findRecord()) {
                return false;
            }
            recordNumber++;
            line = cursor.line();
            record.read();
        }
        record.takeRow(row);
        int mapped = format.fieldNames.size();
        row[mapped] = clearedFields(row);
        if (format.numbered) {
            row[mapped + 1] = recordNumber;
        }
        return true;
    }

    /** Reads to the very end after the last record, so that a document that is cut short is an error. */
    private boolean findRecord() throws IOException, MalformedRecordException {
        while (cursor.event.getEventType() != XMLStreamConstants.END_DOCUMENT) {
            switch (cursor.next()) {
                case XMLStreamConstants.START_ELEMENT -> {
                    if (enterElement()) {
                        return true;
                    }
                }
                case XMLStreamConstants.END_ELEMENT -> depth--;
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> {
                    if (!cursor.event.isWhiteSpace()) {
                        outsideRecords(
                                "text " + Excerpt.of(cursor.event.getText().strip()));
                    }
                }
                default -> {}
            }
        }
        if (recordNumber == 0 && firstSkipped != null) {
            throw new MalformedRecordException(firstSkipped + ", and the document has no record: check Record Element");
        }
        return false;
    }

    /** Returns whether the element that starts here is a record. */
    private boolean enterElement() throws IOException, MalformedRecordException {
        List<String> path = format.recordPath;
        String name = cursor.event.getLocalName();
        if (depth > 0 && !path.isEmpty() && !path.get(depth - 1).equals(name)) {
            outsideRecords("element " + Excerpt.of(name));
            cursor.skipElement();
            return false;
        }
        if (depth == Math.max(path.size(), 1)) {
            return true;
        }
        depth++;
        return false;
    }

    private void outsideRecords(String content) throws MalformedRecordException {
        String problem = "Line " + cursor.line() + ": " + content + " is outside the records";
        if (!format.ignoreUnmapped) {
            throw new MalformedRecordException(problem + ": check Record Element, or set Unmapped Content to ignore");
        }
        if (firstSkipped == null) {
            firstSkipped = problem;
        }
    }

    private @Nullable String clearedFields(@Nullable Object[] row) {
        StringJoiner cleared = new StringJoiner(",");
        for (int i = 0; i < format.fieldNames.size(); i++) {
            if (row[i] == null) {
                cleared.add(format.fieldNames.get(i));
            }
        }
        return cleared.length() == 0 ? null : cleared.toString();
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public void close() throws IOException {
        cursor.close();
    }
}
