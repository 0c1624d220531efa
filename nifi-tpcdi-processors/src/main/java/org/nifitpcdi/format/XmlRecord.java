package org.nifitpcdi.format;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamReader;
import org.apache.nifi.serialization.MalformedRecordException;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.format.XmlFormat.Node;
import org.nifitpcdi.record.RowReader;

/** The values of one record element. It is read whole, because fields may follow the repeats that share them. */
final class XmlRecord {
    private final XmlCursor cursor;
    private final XMLStreamReader event;
    private final XmlFormat format;

    /** For each mapped field: text, null if it is cleared, or absent. */
    private final @Nullable Object[] values;

    private final Queue<@Nullable Object[]> repeats = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();

    /** For each node, the number of the element in which it occurred last. */
    private final long[] lastParent;

    private long elementCount;
    private int characters;

    XmlRecord(XmlCursor cursor, XmlFormat format) {
        this.cursor = cursor;
        this.event = cursor.event;
        this.format = format;
        values = new Object[format.fieldNames.size()];
        lastParent = new long[format.nodeCount()];
    }

    /** Reads from the start of a record element to its end. */
    void read() throws IOException, MalformedRecordException {
        Arrays.fill(values, RowReader.ABSENT);
        characters = 0;
        readElement(format.record);
    }

    boolean hasRepeatsLeft() {
        return !repeats.isEmpty();
    }

    /** Fills in the mapped fields, using up the next repeat if there is one. */
    void takeRow(@Nullable Object[] row) {
        System.arraycopy(values, 0, row, 0, values.length);
        @Nullable Object[] repeat = repeats.poll();
        if (repeat != null) {
            for (int i = 0; i < repeat.length; i++) {
                row[format.repeatedFields[i]] = repeat[i];
            }
        }
    }

    private void readElement(Node node) throws IOException, MalformedRecordException {
        long number = ++elementCount;
        boolean nil = readAttributes(node, number);
        boolean hasChildren = false;
        text.setLength(0);
        for (int type = cursor.next(); type != XMLStreamConstants.END_ELEMENT; type = cursor.next()) {
            if (type == XMLStreamConstants.START_ELEMENT) {
                if (!text.toString().isBlank()) {
                    unmappedText(node);
                }
                hasChildren = true;
                readChild(node, number);
                text.setLength(0);
            } else if (type == XMLStreamConstants.CHARACTERS || type == XMLStreamConstants.CDATA) {
                readText(node, hasChildren);
            }
        }
        if (node.field != XmlFormat.NO_FIELD && !hasChildren) {
            values[node.field] = value(node, nil);
        }
    }

    private void readText(Node node, boolean afterChild) throws MalformedRecordException {
        if (node.field != XmlFormat.NO_FIELD && !afterChild) {
            count(event.getTextLength());
            text.append(event.getTextCharacters(), event.getTextStart(), event.getTextLength());
        } else if (!event.isWhiteSpace()) {
            unmappedText(node);
        }
    }

    private @Nullable String value(Node node, boolean nil) throws MalformedRecordException {
        String value = text.toString();
        if (nil && !value.isBlank()) {
            throw cursor.malformed("element [" + node.path() + "] is nil but holds " + Excerpt.of(value));
        }
        // Blanks in a group are only indentation.
        boolean empty = node.children.isEmpty() ? value.isEmpty() : value.isBlank();
        return nil || empty ? null : value;
    }

    /** Returns whether the element is marked as nil. */
    private boolean readAttributes(Node node, long number) throws MalformedRecordException {
        boolean nil = false;
        for (int i = 0; i < event.getAttributeCount(); i++) {
            String name = event.getAttributeLocalName(i);
            String value = event.getAttributeValue(i);
            boolean schemaHint = XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(event.getAttributeNamespace(i));
            Node attribute = node.attributes.get(name);
            if (schemaHint && name.equals("nil")) {
                nil = value.strip().equals("true") || value.strip().equals("1");
            } else if (attribute != null) {
                requireFirst(attribute, number);
                count(value.length());
                values[attribute.field] = value.isEmpty() ? null : value;
            } else if (!schemaHint) {
                unmapped("attribute", node.prefix + "@" + name);
            }
        }
        return nil;
    }

    private void readChild(Node parent, long parentNumber) throws IOException, MalformedRecordException {
        Node child = parent.children.get(event.getLocalName());
        if (child == null) {
            unmapped("element", parent.prefix + event.getLocalName());
            cursor.skipElement();
        } else if (child == format.repeating) {
            readElement(child);
            storeRepeat();
        } else {
            requireFirst(child, parentNumber);
            readElement(child);
        }
    }

    private void storeRepeat() throws MalformedRecordException {
        int[] fields = format.repeatedFields;
        int limit = Limits.XML_REPEATED_VALUES / fields.length;
        if (repeats.size() == limit) {
            throw cursor.malformed("the Repeating Element occurs more than " + limit + " times in one record");
        }
        @Nullable Object[] repeat = new Object[fields.length];
        for (int i = 0; i < fields.length; i++) {
            repeat[i] = values[fields[i]];
            values[fields[i]] = RowReader.ABSENT;
        }
        repeats.add(repeat);
    }

    private void requireFirst(Node node, long parentNumber) throws MalformedRecordException {
        if (lastParent[node.id] == parentNumber) {
            throw cursor.malformed(
                    "[" + node.path() + "] occurs twice in one record, which only the Repeating Element may");
        }
        lastParent[node.id] = parentNumber;
    }

    private void count(int length) throws MalformedRecordException {
        characters += length;
        if (characters > Limits.RECORD_CHARACTERS) {
            throw cursor.malformed(Limits.RECORD_TOO_LONG);
        }
    }

    private void unmappedText(Node node) throws MalformedRecordException {
        unmapped("the text of", node.path());
    }

    private void unmapped(String kind, String path) throws MalformedRecordException {
        if (!format.ignoreUnmapped) {
            throw cursor.malformed("no field maps " + kind + " " + Excerpt.of(path)
                    + ": add a property for it, or set Unmapped Content to ignore");
        }
    }
}
