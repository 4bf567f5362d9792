/** The values are those of Microsoft's examples and rules, and of workbooks saved by Excel. */
import { describe } from 'vitest';
import { about, examples } from './examples.ts';

describe('joining', () => {
  examples(
    {
      '=CONCAT(A1:B2,"!")': 'a1TRUE!',
      '=CONCAT(A:A)': 'a',
      '=CONCATENATE(A1," is ",B1/4)': 'a is 0.25',
      '=CONCATENATE(B1:B2,"?")': ['1?', 'TRUE?'],
      '=CONCAT(A1,NA())': '#N/A',
      '=TEXTJOIN(", ",TRUE,A1:B2)': 'a, 1, TRUE',
      '=TEXTJOIN(", ",FALSE,A1:B2)': 'a, 1, , TRUE',
      '=TEXTJOIN("-",FALSE,A1:A4)': 'a---',
      '=TEXTJOIN({",",";"},TRUE,1,2,3,4)': '1,2;3,4',
      '=TEXTJOIN("+",TRUE,IF(B:B<>"",B:B,""))': '1+TRUE',
      '=REPT("*-",3)': '*-*-*-',
    },
    { A1: 'a', B1: 1, B2: true },
  );
});

describe('the limit of 32,767 characters', () => {
  examples({
    '=LEN(REPT("a",32767))': 32767,
    '=REPT("a",32768)': '#VALUE!',
    '=REPT("a",1E+300)': '#VALUE!',
    '=TEXTJOIN(",",FALSE,A:A)': '#VALUE!',
    '=SUBSTITUTE(REPT("a",32767),"a",REPT("b",32767))': '#VALUE!',
  });
});

describe('cutting', () => {
  examples({
    '=LEFT("Sale Price",4)': 'Sale',
    '=LEFT("Sweden")': 'S',
    '=RIGHT("Sale Price",5)': 'Price',
    '=LENB("Café")&LEFTB("Café",2)&MIDB("Café",3,1)&RIGHTB("Café")': '4Café',
    '=REPLACEB("Café",FINDB("a","Café"),SEARCHB("A","Café"),"-")': 'C-é',
    '=RIGHT("Sale",0)': '',
    '=RIGHT("Sale",9)': 'Sale',
    '=LEFT("Sale",-1)': '#VALUE!',
    '=MID("Fluid Flow",7,20)': 'Flow',
    '=MID("Fluid Flow",20,5)': '',
    '=MID("Fluid Flow",0,5)': '#VALUE!',
    '=LEN("Phoenix, AZ")': 11,
    '=TRIM(" First  Quarter Earnings ")': 'First Quarter Earnings',
  });
});

describe('searching and replacing', () => {
  examples({
    '=FIND("m","Miriam McGovern")': 6,
    '=FIND("M","Miriam McGovern",3)': 8,
    '=FIND("?","Miriam")': '#VALUE!',
    '=SEARCH("e","Statements",6)': 7,
    '=SEARCH("margin","Profit Margin")': 8,
    '=SEARCH("f?t*g","Profit Margin")': 4,
    '=SEARCH("~?","Why?")': 4,
    '=SEARCH("t*z","Profit Margin")': '#VALUE!',
    '=REPLACE("abcdefghijk",6,5,"*")': 'abcde*k',
    '=SUBSTITUTE("Sales Data","Sales","Cost")': 'Cost Data',
    '=SUBSTITUTE("Quarter 1, 2011","1","2",3)': 'Quarter 1, 2012',
    '=SUBSTITUTE("Quarter 1","1","2",2)': 'Quarter 1',
    '=EXACT("Word","word")': false,
  });
});

describe('case', () => {
  examples({
    '=UPPER("total")': 'TOTAL',
    '=LOWER("E. E. Cummings")': 'e. e. cummings',
    '=PROPER("this is a TITLE")': 'This Is A Title',
    '=PROPER("76BudGet")': '76Budget',
  });
});

describe('numbers and text', () => {
  examples({
    '=TEXT(1234.567,"$#,##0.00")': '$1,234.57',
    '=TEXT(0.285,"0.0%")': '28.5%',
    '=TEXT(12200000,"0.00E+00")': '1.22E+07',
    '=TEXT(1234,"0000000")': '0001234',
    '=TEXT(DATE(2012,3,14),"DDDD MM/DD/YY")': 'Wednesday 03/14/12',
    '=TEXT("words","0.00")': 'words',
    '=TEXT(-1,"h:mm")': '#VALUE!',
    '=VALUE("$1,000")': 1000,
    '=VALUE("16:48:00")-VALUE("12:00:00")': about('0.200000000000'),
    '=VALUE(TRUE)': '#VALUE!',
    '=T(19)&T("Rainfall")': 'Rainfall',
    '=N("7")+N(TRUE)': 1,
  });
});

describe('splitting', () => {
  examples({
    '=TEXTSPLIT("1,2;3",",",";")': ['1', '3', '2', '#N/A'],
    '=TEXTSPLIT("a. b--c",,{". ","-"},TRUE)': ['a', 'b', 'c'],
    '=TEXTSPLIT("aXbxc","x",,,1)': ['a', 'b', 'c'],
    '=TEXTSPLIT("a","")': '#VALUE!',
    '=TEXTBEFORE("a.b.c",".",{1,-1,3})': ['a', 'a.b', '#N/A'],
    '=TEXTAFTER("Socrates"," ",,,1)': '',
    '=TEXTAFTER("abc","x",,,,"none")': 'none',
    '=TEXTAFTER("abc","",{1,-1})': ['abc', ''],
  });
});

describe('characters and numbers as text', () => {
  examples({
    '=CHAR({65,128,255,0})': ['A', '€', 'ÿ', '#VALUE!'],
    '=CODE({"€uro","日",""})': [128, 63, '#VALUE!'],
    '=UNICODE(UNICHAR(128512))': 128512,
    '=UNICHAR(55296)': '#N/A',
    '=CLEAN(CHAR(9)&"a 😀"&CHAR(10))': 'a 😀',
    '=ENCODEURL("a b/é!")': 'a%20b%2F%C3%A9%21',
    '=FIXED(1234.567,{1,-1})': ['1,234.6', '1,230'],
    '=FIXED(-1234.567,-1,TRUE)': '-1230',
    '=FIXED(-0.001)': '0.00',
    '=FIXED(0.5,40)': `0.5${'0'.repeat(39)}`,
    '=DOLLAR(-1234.567,-2)': '($1,200)',
    '=NUMBERVALUE("2.500,27",",",".")': 2500.27,
    '=NUMBERVALUE(" 3 5%%")': 0.0035,
    '=NUMBERVALUE("1.2,3")': '#VALUE!',
    '=ARRAYTOTEXT({1,"a";TRUE,#N/A},1)': '{1,"a";TRUE,#N/A}',
  });
});

describe('rare format codes', () => {
  examples({
    '=TEXT({5.25,0.5,3,2.99},"# ?/?")': ['5 1/4', ' 1/2', '3    ', '3    '],
    '=TEXT(5.3,"# ???/???")': '5   3/10 ',
    '=TEXT(-1.3,"0 ?/8;(0 ??/16)")': '(1  5/16)',
    '=TEXT(1.5,"[Red]?/?\\x")': '3/2x',
    '=TEXT(0.3,"# ??/100")': ' 30/100',
    '=TEXT(0.7,"h a/p")': '4 p',
    '=TEXT(1.5,"[h] \\= h")': '36 = 36',
    '=TEXT(0.0123,"0%%")': '123%%',
    '=TEXT(1234567,"0,.0")': '1234.6',
    '=TEXT(12345,"000\\/00")': '123/45',
  });
});
