// The native half of DigestProvider.java, which becomes part of libjavacore.

#include <jni.h>
#include <nativehelper/ScopedPrimitiveArray.h>
#include <nativehelper/ScopedUtfChars.h>
#include <openssl/digest.h>

extern "C" JNIEXPORT jbyteArray Java_dexlab_DigestProvider_digest(JNIEnv* env, jclass, jstring name,
                                                                  jbyteArray message) {
  ScopedByteArrayRO bytes(env, message);
  uint8_t digest[EVP_MAX_MD_SIZE];
  unsigned size = 0;
  EVP_Digest(bytes.get(), bytes.size(), digest, &size,
             EVP_get_digestbyname(ScopedUtfChars(env, name).c_str()), nullptr);
  jbyteArray result = env->NewByteArray(size);
  env->SetByteArrayRegion(result, 0, size, reinterpret_cast<jbyte*>(digest));
  return result;
}
