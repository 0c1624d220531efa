package org.nifitpcdi.sample.tpcdi;

import java.io.IOException;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes CustomerMgmt.xml, in which an action carries only the fields that it supplies. */
final class CustomerMgmtFile {
    private static final String PREFIX = "TPCDI";
    private static final String NAMESPACE = "http://www.tpc.org/tpc-di";
    private static final List<String> PHONE_PARTS = List.of("C_CTRY_CODE", "C_AREA_CODE", "C_LOCAL", "C_EXT");

    private final XMLStreamWriter xml;
    private int depth;

    private CustomerMgmtFile(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static void write(Sample sample, Customers customers) throws IOException {
        try (SourceFile file = new SourceFile(sample, Batch.HISTORY, "CustomerMgmt.xml")) {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(file.writer());
            new CustomerMgmtFile(xml).document(customers, new CustomerCounts(Batch.HISTORY, file, file));
        } catch (XMLStreamException e) {
            throw new IOException("Cannot write CustomerMgmt.xml", e);
        }
    }

    private void document(Customers customers, CustomerCounts counts) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        indent();
        xml.writeStartElement(PREFIX, "Actions", NAMESPACE);
        xml.writeNamespace(PREFIX, NAMESPACE);
        depth++;
        int count = customers.ids().historical();
        for (int newest = 0; newest < count; newest++) {
            for (Visit visit : Visit.HISTORICAL) {
                int id = newest - visit.lag(count);
                List<Action> actions = id < 0 ? List.of() : customers.story(id).actionsAt(visit);
                for (Action action : actions) {
                    action(action, customers.moment(id, visit) + action.second());
                }
                counts.addVisit(actions);
            }
        }
        end();
        indent();
        xml.flush();
    }

    private void action(Action action, long moment) throws XMLStreamException {
        indent();
        xml.writeStartElement(PREFIX, "Action", NAMESPACE);
        depth++;
        xml.writeAttribute("ActionType", action.type().name());
        xml.writeAttribute("ActionTS", Moments.timestamp(moment).replace(' ', 'T'));
        Map<Field, Object> values = action.changesCustomer() ? action.customer().supplied() : Map.of();
        start("Customer");
        xml.writeAttribute("C_ID", Integer.toString(action.customer().id()));
        attributes(values, EnumSet.range(Field.C_TAX_ID, Field.C_DOB));
        group("Name", values, EnumSet.range(Field.C_L_NAME, Field.C_M_NAME));
        group("Address", values, EnumSet.range(Field.C_ADLINE1, Field.C_CTRY));
        group("ContactInfo", values, EnumSet.range(Field.C_PRIM_EMAIL, Field.C_PHONE_3));
        group("TaxInfo", values, EnumSet.range(Field.C_LCL_TX_ID, Field.C_NAT_TX_ID));
        for (Change account : action.accounts()) {
            start("Account");
            xml.writeAttribute("CA_ID", Integer.toString(account.id()));
            attributes(account.supplied(), List.of(Field.CA_TAX_ST));
            elements(account.supplied(), List.of(Field.CA_B_ID, Field.CA_NAME));
            end();
        }
        end();
        end();
    }

    private void attributes(Map<Field, Object> values, Collection<Field> fields) throws XMLStreamException {
        for (Field field : fields) {
            Object value = values.get(field);
            if (value != null) {
                xml.writeAttribute(field.name(), value.toString());
            }
        }
    }

    private void group(String name, Map<Field, Object> values, Collection<Field> fields) throws XMLStreamException {
        if (fields.stream().anyMatch(values::containsKey)) {
            start(name);
            elements(values, fields);
            end();
        }
    }

    private void elements(Map<Field, Object> values, Collection<Field> fields) throws XMLStreamException {
        for (Field field : fields) {
            Object value = values.get(field);
            if (value instanceof Phone phone) {
                start(field.name());
                for (int part = 0; part < PHONE_PARTS.size(); part++) {
                    leaf(PHONE_PARTS.get(part), phone.parts().get(part));
                }
                end();
            } else if (value != null) {
                leaf(field.name(), value.toString());
            }
        }
    }

    private void leaf(String name, String text) throws XMLStreamException {
        indent();
        if (text.isEmpty()) {
            xml.writeEmptyElement(name);
        } else {
            xml.writeStartElement(name);
            xml.writeCharacters(text);
            xml.writeEndElement();
        }
    }

    private void start(String name) throws XMLStreamException {
        indent();
        xml.writeStartElement(name);
        depth++;
    }

    private void end() throws XMLStreamException {
        depth--;
        indent();
        xml.writeEndElement();
    }

    private void indent() throws XMLStreamException {
        xml.writeCharacters(SourceFile.LINE_END + "\t".repeat(depth));
    }
}
