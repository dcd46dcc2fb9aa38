export const text = {
  questionMarks: "question marks, as in a CAD program",
  noBigFont: "its style has no big font for Chinese, Japanese or Korean; set the style's bigFont, such as gbcbig.shx",
};
