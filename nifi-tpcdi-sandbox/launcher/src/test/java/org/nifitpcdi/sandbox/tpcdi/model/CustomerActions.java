package org.nifitpcdi.sandbox.tpcdi.model;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/** Reads CustomerMgmt.xml into rows under the XML's names. An absent value has no entry; an empty one is null. */
final class CustomerActions {
    /** The parts of a phone are named after it, as in C_PHONE_1.C_LOCAL. */
    record Action(String type, String timestamp, Row customer, List<Row> accounts) {
        LocalDate day() {
            return LocalDate.parse(timestamp.substring(0, 10));
        }
    }

    private CustomerActions() {}

    static List<Action> read(Batch batch) throws IOException {
        List<Action> actions = new ArrayList<>();
        for (Element element : children(parse(batch))) {
            Action action = new Action(
                    element.getAttribute("ActionType"), element.getAttribute("ActionTS"), new Row(), new ArrayList<>());
            collect(children(element).getFirst(), "", action.customer(), action.accounts());
            actions.add(action);
        }
        actions.sort(Comparator.comparing(Action::timestamp));
        return actions;
    }

    private static Element parse(Batch batch) throws IOException {
        try {
            return DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .parse(batch.directory().resolve("CustomerMgmt.xml").toFile())
                    .getDocumentElement();
        } catch (ParserConfigurationException | SAXException e) {
            throw new IOException(e);
        }
    }

    private static void collect(Element element, String prefix, Row row, List<Row> accounts) {
        NamedNodeMap attributes = element.getAttributes();
        for (int i = 0; i < attributes.getLength(); i++) {
            row.set(attributes.item(i).getNodeName(), text(attributes.item(i)));
        }
        for (Element child : children(element)) {
            String name = child.getTagName();
            if (name.equals("Account")) {
                accounts.add(new Row());
                collect(child, "", accounts.getLast(), accounts);
            } else {
                row.set(prefix + name, text(child));
                collect(child, name.startsWith("C_PHONE_") ? name + "." : "", row, accounts);
            }
        }
    }

    private static String text(Node node) {
        return node.getTextContent().isEmpty() ? null : node.getTextContent();
    }

    private static List<Element> children(Element parent) {
        List<Element> children = new ArrayList<>();
        for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child) {
                children.add(child);
            }
        }
        return children;
    }
}
