import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.zip.*;

/** Prints the machines in some jars as the JVM builds them, by reflection. */
public class Dump {
  public static void main(String[] jars) throws Exception {
    for (String path : jars) {
      try (ZipFile jar = new ZipFile(path)) {
        for (ZipEntry entry : Collections.list(jar.entries())) {
          String bytes = new String(jar.getInputStream(entry).readAllBytes(), StandardCharsets.ISO_8859_1);
          if (entry.getName().endsWith(".class") && bytes.contains("StateMachineFactory")) {
            dump(Class.forName(entry.getName().replaceAll("\\.class$", "").replace('/', '.')));
          }
        }
      }
    }
  }

  static void dump(Class<?> owner) throws Exception {
    for (Field field : owner.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) && isFactory(field.getType())) {
        field.setAccessible(true);
        print(owner.getSimpleName(), field.get(null));
      }
    }
    // VolumeImpl builds its factory in an instance method that uses no field.
    for (Method method : owner.getDeclaredMethods()) {
      if (!Modifier.isStatic(method.getModifiers()) && isFactory(method.getReturnType()) && method.getParameterCount() == 0) {
        Field unsafe = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        unsafe.setAccessible(true);
        method.setAccessible(true);
        print(owner.getSimpleName(), method.invoke(((sun.misc.Unsafe) unsafe.get(null)).allocateInstance(owner)));
      }
    }
  }

  static boolean isFactory(Class<?> type) { return type.getSimpleName().equals("StateMachineFactory"); }

  static void print(String machine, Object factory) throws Exception {
    factory = factory.getClass().getMethod("installTopology").invoke(factory);
    System.out.println(machine + "\tstarts in\t" + get(factory, "defaultInitialState"));
    for (Map.Entry<?, ?> state : ((Map<?, ?>) get(factory, "stateMachineTable")).entrySet()) {
      if (state.getValue() == null) {
        continue;
      }
      for (Map.Entry<?, ?> event : ((Map<?, ?>) state.getValue()).entrySet()) {
        Object arc = event.getValue(), hook = get(arc, "hook");
        boolean single = arc.getClass().getSimpleName().equals("SingleInternalArc");
        Set<String> targets = new TreeSet<>();
        for (Object target : single ? Set.of(get(arc, "postState")) : (Set<?>) get(arc, "validPostStates")) {
          targets.add(target.toString());
        }
        System.out.println(String.join("\t", machine, state.getKey().toString(), event.getKey().toString(),
            String.join(",", targets), hook == null ? "-" : hook.getClass().getSimpleName()));
      }
    }
  }

  static Object get(Object object, String name) throws Exception {
    Field field = object.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(object);
  }
}
