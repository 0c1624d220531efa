package org.nifitpcdi.sample.tpcdi;

import static java.util.stream.Collectors.toMap;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Reads a sample back from its files, by the format alone and with none of the generator's code. */
final class ParsedSample {
    static final List<Integer> BATCHES = List.of(1, 2, 3);
    static final List<Integer> INCREMENTS = List.of(2, 3);

    private final Path root;
    private List<XmlAction> actions;

    ParsedSample(Path root) {
        this.root = root;
    }

    /** An action, with the text of each attribute and leaf under its name, and each phone under its own. */
    record XmlAction(String type, String time, Map<String, String> values, List<String> accounts) {
        String customer() {
            return values.get("C_ID");
        }

        String day() {
            return time.substring(0, 10);
        }

        boolean changesCustomer() {
            return !type.endsWith("ACCT");
        }
    }

    /** A FINWIRE record. */
    record Wire(String line) {
        /** Positions count from one, and both are included. */
        String at(int from, int to) {
            return line.substring(from - 1, Math.min(to, line.length())).strip();
        }

        String time() {
            return at(1, 15);
        }

        String day() {
            return at(1, 8);
        }

        String type() {
            return at(16, 18);
        }

        String symbol() {
            return at(19, 33);
        }

        /** The CIK of a company record, or the CIK or name that another record refers to. */
        String company() {
            return switch (type()) {
                case "CMP" -> at(79, 88);
                case "SEC" -> at(161, 220);
                default -> at(187, 246);
            };
        }
    }

    Path path(int batch, String name) {
        return root.resolve("Batch" + batch).resolve(name);
    }

    LocalDate date(int batch) {
        return LocalDate.parse(lines(batch, "BatchDate.txt").getFirst());
    }

    List<String> lines(int batch, String name) {
        try {
            return Files.readAllLines(path(batch, name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The rows of a pipe-separated file, without the change flag and sequence number of the incremental batches. */
    List<List<String>> rows(int batch, String name) {
        return lines(batch, name).stream()
                .map(line -> List.of(line.split("\\|", -1)))
                .map(row -> batch == 1 ? row : row.subList(2, row.size()))
                .toList();
    }

    List<List<String>> allRows(String name) {
        return BATCHES.stream().flatMap(batch -> rows(batch, name).stream()).toList();
    }

    List<List<String>> csv(int batch, String name) {
        String text = String.join("\n", lines(batch, name));
        return CsvReader.builder().ofCsvRecord(text).stream()
                .map(CsvRecord::getFields)
                .toList();
    }

    /** The sum of some attributes in a source file's audit file, each of which must be there. */
    long stated(int batch, String source, String... attributes) {
        Map<String, String> values =
                csv(batch, source + "_audit.csv").stream().collect(toMap(row -> row.get(3), row -> row.get(4)));
        return Stream.of(attributes).map(values::get).mapToLong(Long::parseLong).sum();
    }

    static List<String> finwireNames() {
        return IntStream.range(0, 203)
                .mapToObj(n -> "FINWIRE" + (1967 + n / 4) + "Q" + (n % 4 + 1))
                .toList();
    }

    List<Wire> finwire() {
        return finwireNames().stream()
                .flatMap(name -> lines(1, name).stream())
                .map(Wire::new)
                .toList();
    }

    List<Wire> finwire(String type) {
        return finwire().stream().filter(wire -> wire.type().equals(type)).toList();
    }

    /** From each company's name, and from its CIK, to its CIK. */
    Map<String, String> ciks() {
        Map<String, String> ciks = new HashMap<>();
        for (Wire wire : finwire("CMP")) {
            ciks.put(wire.at(19, 78), wire.company());
            ciks.put(wire.company(), wire.company());
        }
        return ciks;
    }

    List<XmlAction> actions(String type) {
        return actions().stream().filter(action -> action.type().equals(type)).toList();
    }

    List<XmlAction> actions() {
        if (actions == null) {
            try {
                Document document = DocumentBuilderFactory.newDefaultNSInstance()
                        .newDocumentBuilder()
                        .parse(path(1, "CustomerMgmt.xml").toFile());
                actions = elements(document.getElementsByTagNameNS("http://www.tpc.org/tpc-di", "Action"))
                        .map(ParsedSample::action)
                        .toList();
            } catch (IOException | SAXException | ParserConfigurationException e) {
                throw new IllegalStateException(e);
            }
        }
        return actions;
    }

    private static XmlAction action(Element action) {
        Map<String, String> values = new HashMap<>();
        elements(action.getElementsByTagName("*")).forEach(element -> {
            if (element.getTagName().contains("_")) {
                values.put(element.getTagName(), element.getTextContent().replaceAll("[\n\t]", ""));
            }
            for (int i = 0; i < element.getAttributes().getLength(); i++) {
                values.put(
                        element.getAttributes().item(i).getNodeName(),
                        element.getAttributes().item(i).getNodeValue());
            }
        });
        return new XmlAction(
                action.getAttribute("ActionType"),
                action.getAttribute("ActionTS").replace('T', ' '),
                values,
                elements(action.getElementsByTagName("Account"))
                        .map(account -> account.getAttribute("CA_ID"))
                        .toList());
    }

    private static Stream<Element> elements(NodeList nodes) {
        return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i));
    }
}
