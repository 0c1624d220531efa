package org.nifitpcdi.sandbox.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Lays JSON out for review: fields in a fixed order, and whatever is short on one line. */
final class FlowFormat {
    private static final int SHORT = 100;
    private static final List<String> LEADING_FIELDS = List.of("type", "identifier", "name");
    /** What a thing is comes first, then its settings by name. */
    private static final Comparator<Map.Entry<String, JsonNode>> FIELD_ORDER =
            Comparator.<Map.Entry<String, JsonNode>>comparingInt(field -> -LEADING_FIELDS.indexOf(field.getKey()))
                    .thenComparing(field -> field.getValue().isContainerNode())
                    .thenComparing(Map.Entry::getKey);

    private FlowFormat() {}

    static String format(JsonNode json) {
        return format(json, "") + "\n";
    }

    private static String format(JsonNode node, String indent) {
        String inner = indent + "  ";
        if (node.isArray()) {
            return enclose(
                    "[", node.valueStream().map(item -> format(item, inner)).toList(), "]", indent);
        }
        if (node.isObject()) {
            List<String> fields = node.propertyStream()
                    .sorted(FIELD_ORDER)
                    .map(field -> TextNode.valueOf(field.getKey()) + ": " + format(field.getValue(), inner))
                    .toList();
            return enclose("{", fields, "}", indent);
        }
        return node.toString();
    }

    private static String enclose(String open, List<String> items, String close, String indent) {
        String line = String.join(", ", items);
        if (line.length() <= SHORT && !line.contains("\n")) {
            return open + line + close;
        }
        String next = "\n" + indent + "  ";
        return open + next + String.join("," + next, items) + "\n" + indent + close;
    }
}
