package org.nifitpcdi.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.format.ReaderFixture.row;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.apache.nifi.csv.CSVReader;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;

/** Writes random rows with independent code and reads them back. */
@PropertyDefaults(tries = 150)
class ReaderRoundTripTest {
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final int WIDTH = 6;

    private final ReaderFixture delimited = new ReaderFixture(new DelimitedReader()).with("Skip Empty Rows", "false");
    private final ReaderFixture stock = new ReaderFixture(new CSVReader())
            .with("schema-access-strategy", "csv-header-derived")
            .with("CSV Format", "rfc-4180")
            .with("Trim double quote", "false");
    private final ReaderFixture fixedWidth =
            new ReaderFixture(new FixedWidthReader()).with("Layout", "a 1-6\nb 7-12\nc 13-18");
    private final ReaderFixture xml = new ReaderFixture(new XmlChangeReader())
            .with("a", "@a")
            .with("b", "b")
            .with("c", "c");

    @Provide
    Arbitrary<List<List<String>>> tables() {
        return Arbitraries.of("x", "7", "é", "漢", "🐀", " ", ",", "\"", "\\", "<", "&", "\n", "\r\n")
                .list()
                .ofMaxSize(3)
                .map(parts -> String.join("", parts))
                .injectNull(0.15)
                .list()
                .ofSize(NAMES.size())
                .list()
                .ofMaxSize(8);
    }

    @Provide
    Arbitrary<String> lineEnds() {
        return Arbitraries.of("\n", "\r\n", "\r");
    }

    @Property(seed = "1")
    void delimitedTextSurvives(@ForAll("tables") List<List<String>> table, @ForAll("lineEnds") String lineEnd)
            throws Exception {
        assertThat(delimited.rows(csv(table, lineEnd))).isEqualTo(expected(table, text -> text));
    }

    @Property(seed = "2")
    void delimitedTextReadsAsInCsvReaderApartFromEmptyText(@ForAll("tables") List<List<String>> table)
            throws Exception {
        List<List<String>> filled = table.stream()
                .map(cells -> cells.stream().map(text -> text + "x").toList())
                .toList();
        String content = csv(filled, "\n");
        RecordReader expected = stock.open(content);

        for (Map<String, Object> row : delimited.rows(content)) {
            assertThat(row).isEqualTo(expected.nextRecord().toMap());
        }
        assertThat(expected.nextRecord()).isNull();
    }

    @Property(seed = "3")
    void fixedWidthTextSurvivesApartFromBlanks(
            @ForAll("tables") List<List<String>> table, @ForAll("lineEnds") String lineEnd) throws Exception {
        List<List<String>> filled = table.stream()
                .filter(cells -> cells.stream().anyMatch(text -> !oneLine(text).isBlank()))
                .toList();

        assertThat(fixedWidth.rows(fixedWidthText(filled, lineEnd)))
                .isEqualTo(expected(
                        filled,
                        text -> oneLine(text).isBlank() ? null : oneLine(text).strip()));
    }

    @Property(seed = "4")
    void xmlKeepsAbsentEmptyAndText(@ForAll("tables") List<List<String>> table) throws Exception {
        List<Map<String, Object>> expected = expected(table, text -> text);
        for (Map<String, Object> row : expected) {
            row.values().removeIf(Objects::isNull);
            List<String> cleared =
                    NAMES.stream().filter(name -> "".equals(row.get(name))).toList();
            cleared.forEach(name -> row.put(name, null));
            row.put("cleared_fields", cleared.isEmpty() ? null : String.join(",", cleared));
        }

        assertThat(xml.rows(xmlText(table))).isEqualTo(expected);
    }

    @Property(seed = "5")
    void xmlThatIsCutAnywhereIsRefused(@ForAll("tables") List<List<String>> table, @ForAll @IntRange(max = 999) int cut)
            throws Exception {
        byte[] whole = xmlText(table).getBytes(StandardCharsets.UTF_8);

        assertThat(xml.error(Arrays.copyOf(whole, cut % whole.length))).startsWith("Line ");
    }

    @Property(seed = "6", tries = 400)
    void aDamagedFileIsReadOrRefusedWithItsLine(
            @ForAll("tables") List<List<String>> table, @ForAll @IntRange(max = 999) int place, @ForAll byte damage)
            throws Exception {
        Map<ReaderFixture, String> files = Map.of(
                delimited, csv(table, "\n"), fixedWidth, fixedWidthText(table, "\n") + "\n", xml, xmlText(table));
        for (Map.Entry<ReaderFixture, String> file : files.entrySet()) {
            byte[] bytes = file.getValue().getBytes(StandardCharsets.UTF_8);
            bytes[place % bytes.length] = damage;
            try {
                assertThat(file.getKey().rows(bytes).toString()).doesNotContain("\uFFFD");
            } catch (MalformedRecordException e) {
                assertThat(e.getMessage()).startsWith("Line ").hasLineCount(1);
            }
        }
    }

    private static List<Map<String, Object>> expected(List<List<String>> table, Function<String, String> read) {
        return table.stream()
                .map(cells -> row(
                        "a", read.apply(cells.get(0)), "b", read.apply(cells.get(1)), "c", read.apply(cells.get(2))))
                .toList();
    }

    private static String csv(List<List<String>> table, String lineEnd) throws IOException {
        StringWriter text = new StringWriter();
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setQuoteMode(QuoteMode.ALL_NON_NULL)
                .setRecordSeparator(lineEnd)
                .get();
        try (CSVPrinter printer = new CSVPrinter(text, format)) {
            printer.printRecord(NAMES);
            printer.printRecords(table);
        }
        return text.toString();
    }

    private static String oneLine(String text) {
        return text == null ? "" : text.replaceAll("\\R", " ");
    }

    private static String fixedWidthText(List<List<String>> table, String lineEnd) {
        return table.stream()
                .map(cells -> cells.stream()
                        .map(ReaderRoundTripTest::oneLine)
                        .map(text -> text + " ".repeat(WIDTH - text.codePointCount(0, text.length())))
                        .collect(Collectors.joining()))
                .collect(Collectors.joining(lineEnd));
    }

    private static String xmlText(List<List<String>> table) throws XMLStreamException {
        StringWriter text = new StringWriter();
        XMLStreamWriter writer = XMLOutputFactory.newFactory().createXMLStreamWriter(text);
        writer.writeStartElement("all");
        for (List<String> cells : table) {
            writer.writeStartElement("row");
            if (cells.getFirst() != null) {
                writer.writeAttribute("a", cells.getFirst());
            }
            for (int i = 1; i < cells.size(); i++) {
                if (cells.get(i) != null) {
                    writer.writeStartElement(NAMES.get(i));
                    writer.writeCharacters(cells.get(i));
                    writer.writeEndElement();
                }
            }
            writer.writeEndElement();
        }
        writer.writeEndDocument();
        writer.close();
        return text.toString();
    }
}
