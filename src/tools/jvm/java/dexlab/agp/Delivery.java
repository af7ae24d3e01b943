package dexlab.agp;

import dexlab.client.Answer;
import dexlab.client.Field;
import dexlab.client.Field.Tag;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Hands what a compilation returned to AGP's consumers, as D8 would. The DEX is written already.
 */
final class Delivery {
  // The values of DesugarGraph::Place.
  private static final byte COMPILED = 0;
  private static final byte CLASS_PATH = 1;

  /** AGP merges the global classes in a step of their own, so this warning's advice is wrong. */
  private static final String ADVICE_ON_GLOBALS = "pass the --globals-output of its build";

  private final Recording recording;
  private final D8Api api;
  private final Answer answer;

  Delivery(Recording recording, Answer answer) {
    this.recording = recording;
    this.api = recording.api;
    this.answer = answer;
  }

  void deliver() throws ReflectiveOperationException {
    if (recording.globalsConsumer != null) {
      deliverGlobals(recording.globalsConsumer);
    }
    if (recording.graphConsumer != null) {
      deliverGraph(recording.graphConsumer);
    }
    for (Field json : answer.all(Tag.BUILD_METADATA)) {
      Object metadata = api.constant("metadata.D8BuildMetadata", Map.of("toJson", json.name));
      D8Api.accept(recording.metadataConsumer, metadata);
    }
    for (Field field : answer.fields) {
      if (field.tag == Tag.INFO || field.tag == Tag.WARNING) {
        boolean warns = field.tag == Tag.WARNING && !field.name.contains(ADVICE_ON_GLOBALS);
        api.report(recording.handler, warns ? "warning" : "info", "dexlab: " + field.name);
      }
    }
  }

  private void deliverGlobals(Object consumer) throws ReflectiveOperationException {
    Class<?> handlerType = api.type("DiagnosticsHandler");
    Method accept = api.method("GlobalSyntheticsConsumer", "accept", api.type("ByteDataView"),
        api.type("references.ClassReference"), handlerType);
    Method viewOf = api.method("ByteDataView", "of", byte[].class);
    Method classOf = api.method("references.Reference", "classFromDescriptor", String.class);
    Method finished = api.method("GlobalSyntheticsConsumer", "finished", handlerType);
    for (Field file : answer.all(Tag.GLOBALS)) {
      String name = file.name.substring(0, file.name.lastIndexOf(".globals"));
      Object context = recording.isPerClass ? classOf.invoke(null, "L" + name + ";") : null;
      accept.invoke(
          consumer, viewOf.invoke(null, (Object) file.content), context, recording.handler);
    }
    finished.invoke(consumer, recording.handler);
  }

  private void deliverGraph(Object consumer) throws ReflectiveOperationException {
    Class<?> originType = api.type("origin.Origin");
    Method acceptNode = api.method("DesugarGraphConsumer", "acceptProgramNode", originType);
    Method acceptEdge = api.method("DesugarGraphConsumer", "accept", originType, originType);
    Method finished = api.method("DesugarGraphConsumer", "finished");
    List<Field> nodes = answer.all(Tag.GRAPH_NODE);
    Object[] origins = new Object[nodes.size()];
    for (int i = 0; i < origins.length; i++) {
      origins[i] = originOf(nodes.get(i));
    }
    for (int i = 0; i < origins.length; i++) {
      ByteBuffer content = ByteBuffer.wrap(nodes.get(i).content).order(ByteOrder.LITTLE_ENDIAN);
      if (content.get() == COMPILED) {
        acceptNode.invoke(consumer, origins[i]);
      }
      while (content.hasRemaining()) {
        Object dependency = origins[content.getInt()];
        if (dependency != null && dependency != origins[i]) {
          acceptEdge.invoke(consumer, origins[i], dependency);
        }
      }
    }
    finished.invoke(consumer);
  }

  /**
   * Null for a class that is missing, and for one of the library: AGP compiles everything when that
   * changes, and some of its versions fail on an edge that leads there.
   */
  private Object originOf(Field node) throws ReflectiveOperationException {
    if (node.content[0] == COMPILED) {
      return recording.origins.get(node.name);
    }
    if (node.content[0] != CLASS_PATH) {
      return null;
    }
    for (Path entry : recording.classPath) {
      String archive = entry.toString();
      if (node.name.startsWith(archive) && node.name.startsWith("!", archive.length())) {
        return api.pathOrigin(entry);
      }
    }
    return api.pathOrigin(Path.of(node.name));
  }
}
