import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtMethod;

/**
 * A Java agent that turns a bind to the wildcard address into a bind to loopback. The shuffle
 * service and the MapReduce AM listen on every interface, and no setting changes that.
 */
public final class Loopback {
  public static void premain(String args, Instrumentation jvm) throws Exception {
    CtClass net = ClassPool.getDefault().get("sun.nio.ch.Net");
    for (CtMethod bind : net.getDeclaredMethods("bind")) {
      // Every overload ends in (address, port).
      String address = "$" + (bind.getParameterTypes().length - 1);
      bind.insertBefore(
          "if (@.isAnyLocalAddress()) @ = java.net.InetAddress.getLoopbackAddress();"
              .replace("@", address));
    }
    jvm.redefineClasses(new ClassDefinition(Class.forName(net.getName()), net.toBytecode()));
  }
}
