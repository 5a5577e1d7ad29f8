// Print the words of one of ICU's word-break dictionaries, such as "thaidict".
// The layout of the data is described in ICU's common/dictionarydata.h.
#include <unicode/bytestrie.h>
#include <unicode/ucharstrie.h>
#include <unicode/udata.h>
#include <unicode/unistr.h>

#include <iostream>

enum { TRIE_OFFSET = 0, TRIE_TYPE = 4, TRANSFORM = 5 };

static void print(const icu::UnicodeString& word) {
  std::string bytes;
  std::cout << word.toUTF8String(bytes) << "\n";
}

int main(int, char** argv) {
  UErrorCode status = U_ZERO_ERROR;
  UDataMemory* file = udata_open("ICUDATA-brkitr", "dict", argv[1], &status);
  if (U_FAILURE(status)) return 1;
  auto* header = static_cast<const int32_t*>(udata_getMemory(file));
  auto* trie = reinterpret_cast<const char*>(header) + header[TRIE_OFFSET];
  if (header[TRIE_TYPE] & 7) {
    icu::UCharsTrie::Iterator words(reinterpret_cast<const UChar*>(trie), 0, status);
    while (words.next(status)) print(words.getString());
    return 0;
  }
  // Each byte is an offset into one script's block, but for the two joiners.
  const UChar32 block = header[TRANSFORM] & 0x1fffff;
  icu::BytesTrie::Iterator words(trie, 0, status);
  while (words.next(status)) {
    icu::UnicodeString word;
    icu::StringPiece bytes = words.getString();
    for (int at = 0; at < bytes.length(); at++) {
      uint8_t byte = bytes.data()[at];
      word.append(byte == 0xff ? 0x200d : byte == 0xfe ? 0x200c : block + byte);
    }
    print(word);
  }
}
